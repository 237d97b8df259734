import { getIntrospectionQuery, getNamedType, isEnumType, isInputObjectType } from "graphql";
import { beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { importText, launch } from "../support/experiments.ts";
import { describeOnBothDatabases } from "../support/postgres.ts";
import { OPERATIONS } from "../support/schema-walk.ts";
import { draftStudy, moveStudy, responsesCsv } from "../support/studies.ts";

const NAMES = ["b", "a", "100%", "b", "C", "b", "it's :name", "a", "d", "b", "e"];
const PAGE = `query ($first: Int, $after: String, $last: Int, $before: String, $sort: ExperimentSort, $filter: ExperimentFilter) {
  experiments(first: $first, after: $after, last: $last, before: $before, sort: $sort, filter: $filter) {
    totalCount nodes { id name } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } } }`;

describeOnBothDatabases("lists and limits", { args: ["--slots", "0"] }, (lab) => {
  const page = async (variables: object): Promise<Json> => (await lab().lead.query(PAGE, variables)).experiments;

  beforeAll(async () => {
    const datasetId = await importText(lab().lead, "a.pgn", "");
    for (const name of NAMES) await launch(lab().lead, datasetId, "compact", name);
  });

  it.each(["ASC", "DESC"])("pages both ways through ties without a gap or a repeat (%s)", async (direction) => {
    const sort = { by: "NAME", direction };
    const { nodes: whole } = await page({ sort });
    const sorted = NAMES.toSorted((one, other) => one.localeCompare(other));
    expect(whole.map(({ name }: Json) => name)).toEqual(direction === "ASC" ? sorted : sorted.reverse());

    let at = await page({ sort, first: 2 });
    const forward = at.nodes;
    while (at.pageInfo.hasNextPage) {
      at = await page({ sort, first: 2, after: at.pageInfo.endCursor });
      forward.push(...at.nodes);
    }
    at = await page({ sort, last: 3 });
    const backward = at.nodes;
    while (at.pageInfo.hasPreviousPage) {
      at = await page({ sort, last: 3, before: at.pageInfo.startCursor });
      backward.unshift(...at.nodes);
    }
    expect([forward, backward]).toEqual([whole, whole]);
  });

  it("searches for text as text", async () => {
    const counts = await Promise.all(["%", "'S :N", "_"].map((search) => page({ filter: { search } })));
    expect(counts.map(({ totalCount }) => totalCount)).toEqual([1, 1, 0]);
  });

  it("runs every sort and filter of every list", async () => {
    const VALUES: Record<string, string> = {
      String: '"a"',
      Boolean: "true",
      Int: "1",
      where: '"metrics.fidelity > 0.5"',
      DateTimeISO: '"2024-01-01T00:00:00Z"',
      ID: `"${crypto.randomUUID()}"`,
    };
    const studyId = await draftStudy(lab().lead, responsesCsv(1));
    await moveStudy(lab().lead, "close", studyId);
    for (const { field } of OPERATIONS) {
      const [sort, filter] = ["sort", "filter"].map((name) =>
        getNamedType(field.args.find((arg) => arg.name === name)?.type),
      );
      if (!isInputObjectType(sort) || !isInputObjectType(filter)) continue;
      const scope = field.args.filter(({ type }) => String(type) === "ID!").map(({ name }) => `${name}: "${studyId}"`);
      const list = async (args: string): Promise<Json> =>
        (await lab().lead.query(`{ list: ${field.name}(${scope} ${args}) { totalCount pageInfo { endCursor } } }`))
          .list;
      const by = getNamedType(sort.getFields().by.type);
      for (const { name } of isEnumType(by) ? by.getValues() : []) {
        const { pageInfo } = await list(`first: 1, sort: { by: ${name} }`);
        await list(`after: ${JSON.stringify(pageInfo.endCursor)}, sort: { by: ${name} }`);
      }
      for (const { name, type } of Object.values(filter.getFields())) {
        const named = getNamedType(type);
        const value = isEnumType(named) ? named.getValues()[0].name : (VALUES[name] ?? VALUES[named.name]);
        const { totalCount } = await list(`filter: { ${name}: ${value} }`);
        if (named.name === "ID") expect(totalCount).toBe(0);
      }
    }
  });

  it("names the argument that is wrong", async () => {
    const { endCursor } = (await page({ first: 1 })).pageInfo;
    const refusal = (variables: object) => lab().lead.refusal(PAGE, variables);
    expect(await refusal({ first: 1001 })).toMatchObject({ code: "BAD_USER_INPUT", field: "first" });
    expect(await refusal({ after: "junk" })).toMatchObject({ code: "BAD_USER_INPUT", field: "after" });
    expect(await refusal({ after: endCursor, sort: { by: "NAME" } })).toMatchObject({ field: "after" });
    expect(await refusal({ first: "many" })).toMatchObject({ code: "BAD_USER_INPUT" });
    expect(await refusal({ filter: { datasetId: "junk" } })).toMatchObject({ code: "BAD_USER_INPUT" });
    expect(await refusal({ filter: { search: "\0" } })).toMatchObject({ code: "BAD_USER_INPUT" });
    expect(await lab().lead.query('{ experiment(id: "junk") { id } }')).toEqual({ experiment: null });
    expect(
      await lab().lead.refusal('mutation { createRecipe(input: { name: "x", settings: { guidedShare: 2 } }) { id } }'),
    ).toMatchObject({ field: "settings.guidedShare" });
  });

  it("refuses what is too deep, too wide or too long, and allows introspection", async () => {
    const tooMuch = [
      `{ adapters(first: 1) { nodes { ${"parent { ".repeat(12)} id ${"}".repeat(12)} } } }`,
      "{ experiments(first: 1000) { nodes { jobs { dependencies { dependencies { id } } } } } }",
      `{ ${Array.from({ length: 101 }, (_, alias) => `a${alias}: needsFirstLead`).join(" ")} }`,
    ];
    for (const query of tooMuch) expect(await lab().lead.refusal(query)).toMatchObject({ code: "TOO_COSTLY" });
    expect(await lab().lead.refusal(`{ ${"me { name } ".repeat(3000)} }`)).toMatchObject({
      code: "GRAPHQL_PARSE_FAILED",
    });
    expect(await lab().lead.refusal(" ".repeat(2 << 20))).toMatchObject({ code: "BAD_REQUEST" });
    expect((await lab().anonymous.query(getIntrospectionQuery())).__schema.types.length).toBeGreaterThan(50);
  });
});
