/** Walks the whole schema as an annotator, so that a field that is added later is covered without being listed here. */
import { type GraphQLNamedType, getNamedType, isObjectType } from "graphql";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Api, Json } from "../support/api.ts";
import { TestLab } from "../support/lab.ts";
import { OPERATIONS, operationText, SCHEMA } from "../support/schema-walk.ts";
import { answersOf, CONDITIONS, moveStudy, openStudy, Rater } from "../support/studies.ts";

const COLLEAGUES_COMMENT = "a colleague's private opinion";
/** Deep enough to reach every field of what an annotator can ask for: the last test holds it to that. */
const DEPTH = 3;
const REACHABLE = OPERATIONS.filter(({ roles }) => roles === "anyone" || roles.includes("ANNOTATOR"));

let lab: TestLab;
let studyId: string;
let rater: Rater;
let colleague: Rater;

beforeAll(async () => {
  lab = await TestLab.start({ args: ["--slots", "0"] });
  studyId = await openStudy(lab.lead, 3, { attentionCheckEvery: 4 });
  [rater, colleague] = [await Rater.invite(lab.lead, studyId), await Rater.invite(lab.lead, studyId)];
  for (let task = await colleague.start(); task; )
    task = await colleague.submit(task, answersOf(5, COLLEAGUES_COMMENT));
  await rater.submit(await rater.start(), answersOf(1, "my own opinion"));
});
afterAll(() => lab.stop());

/** Every answer and every error, to every operation, with each of the ids for every id that it needs. */
async function everythingSaidTo(api: Api, ids: string[], operations = OPERATIONS): Promise<string> {
  const answers: Json[] = [];
  for (const operation of operations) {
    const depth = REACHABLE.includes(operation) ? DEPTH : 2;
    for (const id of ids) answers.push(await api.send(operationText(operation, id, depth)));
  }
  return JSON.stringify(answers);
}

it("tells an annotator no condition, mode, item id or other rating, while the study is open or after", async () => {
  const { study } = await lab.lead.query(`{ study(id: "${studyId}") { conditions { id } } }`);
  const ids = [studyId, colleague.id, study.conditions[0].id];
  const whileOpen = await everythingSaidTo(rater, ids);
  await moveStudy(lab.lead, "close", studyId);
  const afterwards = await everythingSaidTo(rater, ids);

  const toTheLead = await everythingSaidTo(
    lab.lead,
    ids,
    OPERATIONS.filter(({ kind }) => kind === "query"),
  );
  for (const secret of [...CONDITIONS, "socratic", COLLEAGUES_COMMENT]) {
    expect(toTheLead.includes(secret), `the walk finds ${secret} for a lead`).toBe(true);
    expect(whileOpen + afterwards).not.toContain(secret);
  }
  expect(whileOpen).toContain("my own opinion");
  // No id or time beyond those that were sent: either could sort the items by the file that they came in.
  const told = (whileOpen + afterwards).match(/[\da-f]{8}-[\da-f-]{27}|\d{4}-\d\d-\d\dT/g) ?? [];
  expect(told).toContain(studyId);
  expect(told.filter((each) => !ids.includes(each))).toEqual([]);
});

it("gives an annotator no file and no subscription", async () => {
  const uploadId = await lab.lead.upload("a.csv", "a");
  const paths = [`/files/${uploadId}`, `/exports/studies/${studyId}/ratings.csv`, `/runner/files/${uploadId}`];
  expect(await Promise.all(paths.map(async (path) => (await rater.fetch(path)).status))).toEqual([403, 403, 401]);
  const socket = rater.socket();
  for (const name of Object.keys(SCHEMA.getSubscriptionType()?.getFields() ?? {})) {
    const first = socket.iterate({ query: `subscription { ${name} { __typename } }` }).next();
    await expect(first).rejects.toMatchObject([{ extensions: { code: "FORBIDDEN" } }]);
  }
  await socket.dispose();
});

it("has no path in the schema from an annotator's operations to a study's own types", () => {
  const reach = (type: GraphQLNamedType, depth: number): string[] => {
    if (!isObjectType(type)) return [];
    expect(depth, `${type.name} lies deeper than the walk goes`).toBeLessThanOrEqual(DEPTH);
    return [
      type.name,
      ...Object.values(type.getFields()).flatMap((field) => reach(getNamedType(field.type), depth + 1)),
    ];
  };
  const reached = new Set(REACHABLE.flatMap(({ field }) => reach(getNamedType(field.type), 0)));
  expect([...reached].sort()).toEqual([
    "Answers",
    "Invitation",
    "Me",
    "RatingDesk",
    "RatingProgress",
    "RatingStep",
    "RatingTask",
    "Scale",
    "Score",
    "User",
  ]);
});
