import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Api, Json } from "../support/api.ts";
import { readExperiment } from "../support/experiments.ts";
import { TestLab } from "../support/lab.ts";
import { Mlflow } from "../support/mlflow.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const RUNS = `query ($filter: EvaluationRunFilter, $orderBy: String, $first: Int, $after: String) {
  evaluationRuns(filter: $filter, orderBy: $orderBy, first: $first, after: $after) {
    nodes { id name seed status labels { tags } metrics { fidelity { mean } } experiment { id name settings } }
    totalCount pageInfo { hasNextPage endCursor }
  }
}`;
const TAG =
  "mutation ($ids: [ID!]!, $add: [String!], $remove: [String!]) { changeTags(ids: $ids, add: $add, remove: $remove) { tags } }";
const ARCHIVE = "mutation ($ids: [ID!]!) { archive(ids: $ids) }";
const NOTE = "mutation ($id: ID!, $note: String!) { setNote(id: $id, note: $note) { note } }";
const SAVE_VIEW = "mutation ($input: RunViewInput!) { saveRunView(input: $input) { id where } }";

let lab: TestLab;
let viewer: Api;
let trained: { id: string; datasetId: string };
/** Launched with another seed and recipe, and never run. */
let queuedId: string;

const idsOf = (rows: Json[]): string[] => rows.map(({ id }) => id);
const runs = async (filter: object = {}): Promise<Json[]> =>
  (await viewer.query(RUNS, { filter })).evaluationRuns.nodes;
const runNamed = async (name: string, experimentId: string): Promise<Json> =>
  (await runs({ experimentId })).find((run) => run.name === name);

async function search(api: Api, text: string): Promise<string[]> {
  const { search: hits } = await api.query("query ($text: String!) { search(text: $text) { kind name } }", { text });
  return hits.map(({ kind, name }: Json) => `${kind} ${name}`);
}

async function lineage(api: Api, id: string): Promise<string[] | undefined> {
  const query = "query ($id: ID!) { lineage(id: $id) { nodes { key kind name sources } } }";
  const nodes = (await api.query(query, { id })).lineage?.nodes;
  const kindOf = (key: string): string => nodes.find((node: Json) => node.key === key).kind;
  return nodes?.map(({ kind, name, sources }: Json) => `${sources.map(kindOf)} > ${kind === "DATASET" ? kind : name}`);
}

async function auditLog(filter: object): Promise<Json[]> {
  const fields = "action outcome actor role userId ids choices subjects { name }";
  const query = `query ($filter: AuditEventFilter) { auditEvents(filter: $filter, first: 200) { nodes { ${fields} } } }`;
  return (await lab.lead.query(query, { filter })).auditEvents.nodes;
}

beforeAll(async () => {
  lab = await TestLab.start({ data: trainedData, args: ["--slots", "0"] });
  viewer = await lab.as("VIEWER");
  trained = await trainedExperiment(lab.lead);
  const input = { datasetId: trained.datasetId, recipe: "endless", seed: 7, name: "Queued" };
  const launch = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";
  queuedId = (await lab.lead.query(launch, { input })).launchExperiment.id;
});
afterAll(() => lab.stop());

it("tags a mix of things at once, or none of them, and finds them by tag and note", async () => {
  const run = await runNamed("pooled", trained.id);
  const ids = [trained.id, trained.datasetId, run.id];
  await lab.lead.query(TAG, { ids, add: [" paper ", "draft", "100%"] });
  expect(await lab.lead.refusal(TAG, { ids: [...ids, randomUUID()], add: ["lost"] })).toMatchObject({
    code: "NOT_FOUND",
  });
  const { changeTags } = await lab.lead.query(TAG, { ids, add: ["paper"], remove: ["draft"] });
  expect(changeTags).toEqual(ids.map(() => ({ tags: ["100%", "paper"] })));
  await lab.lead.query(NOTE, { id: run.id, note: "Plateaus early" });
  expect(await search(viewer, "PLATEAU paper pool")).toEqual(["RUN pooled"]);
  expect(await search(viewer, "%")).toHaveLength(3);
  expect(idsOf(await runs({ tags: ["paper", "100%"] }))).toEqual([run.id]);
});

it("matches outside names and file names for leads alone", async () => {
  expect(await search(lab.lead, "student01")).toEqual([expect.stringMatching(/^STUDENT S\d+$/)]);
  expect(await search(lab.lead, "games.pgn")).toEqual([expect.stringMatching(/^DATASET/)]);
  expect([await search(viewer, "student01"), await search(viewer, "games.pgn")]).toEqual([[], []]);
});

it("filters runs as the same condition in JavaScript does", async () => {
  const all = await runs();
  const fidelity = (run: Json): number => run.metrics?.fidelity.mean ?? Number.NaN;
  const bar = fidelity(await runNamed("pooled", trained.id));
  const cases: Record<string, (run: Json) => boolean> = {
    [`metrics.fidelity <= ${bar}`]: (run) => fidelity(run) <= bar,
    [`NOT metrics.fidelity >= ${bar}`]: (run) => !(fidelity(run) >= bar),
    "metrics.fidelity IS NULL and name in ('NAIVE', 'pooled')": (run) =>
      !run.metrics && ["naive", "pooled"].includes(run.name),
    "settings.pooledMaxExamples > 1e3 OR tags = 'paper'": (run) =>
      run.experiment.id === queuedId || run.labels.tags.length > 0,
    "settings.pooledMaxExamples > 'a' OR (seed != 7 AND name LIKE '%student%')": (run) =>
      run.seed !== 7 && /student/.test(run.name),
    "status = 'queued' AND created > '2020-01-01' AND students = 3": (run) => run.status === "QUEUED",
    "experimentTags IS NOT NULL AND note IS NULL": (run) => run.experiment.id === trained.id && run.name !== "pooled",
  };
  for (const [where, holds] of Object.entries(cases)) {
    const expected = idsOf(all.filter(holds));
    expect(expected.length % all.length, where).toBeGreaterThan(0);
    expect(idsOf(await runs({ where })), where).toEqual(expected);
  }
  expect((await viewer.refusal(RUNS, { filter: { where: "seed = 'one'" } })).message).toBe(
    "Compare seed with a number.",
  );
  expect((await viewer.refusal(RUNS, { orderBy: "luck DESC" })).message).toMatch(/^There is no column "luck"/);
});

it("pages through every run once in any column's order, missing values lowest", async () => {
  const oldestFirst = (await runs()).toReversed();
  const keys: Record<string, (run: Json) => number> = {
    "metrics.fidelity": (run) => run.metrics?.fidelity.mean ?? -1,
    "settings.pooledMaxExamples": (run) => run.experiment.settings.pooledMaxExamples,
    experiment: (run) => run.experiment.name.charCodeAt(0),
    tags: (run) => run.labels.tags.length,
  };
  for (const [column, keyOf] of Object.entries(keys)) {
    const seen: Json[] = [];
    for (let after: string | undefined, more = true; more; ) {
      const { nodes, pageInfo } = (await viewer.query(RUNS, { orderBy: `${column} DESC`, first: 4, after }))
        .evaluationRuns;
      seen.push(...nodes);
      [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
    }
    expect(idsOf(seen), column).toEqual(
      idsOf(oldestFirst.toSorted((one, other) => keyOf(one) - keyOf(other))).reverse(),
    );
  }
  for (const { name } of (await viewer.query("{ runColumns { name } }")).runColumns.slice(0, 25)) {
    await viewer.query(RUNS, { orderBy: name, first: 1, filter: { where: `${name} IS NOT NULL` } });
  }
});

it("hides an archived experiment with its runs, and undoes only what was done", async () => {
  const before = await runs();
  await lab.lead.query(ARCHIVE, { ids: [trained.datasetId] });
  const { archive } = await lab.lead.query(ARCHIVE, { ids: [queuedId, trained.datasetId] });
  expect(archive).toEqual([queuedId]);
  expect((await viewer.query("{ experiments { nodes { id } } }")).experiments.nodes).toEqual([{ id: trained.id }]);
  expect(await runs({ archived: "ONLY" })).toEqual(before.filter(({ experiment }) => experiment.id === queuedId));
  expect(await runs()).toEqual(before.filter(({ experiment }) => experiment.id !== queuedId));
  expect((await readExperiment(viewer, queuedId, "labels { archivedAt }")).labels.archivedAt).not.toBeNull();
  await lab.lead.query("mutation ($ids: [ID!]!) { unarchive(ids: $ids) }", { ids: archive });
  expect(await runs()).toEqual(before);
});

it("shares saved views, replaces one by name, and saves none that could not be opened", async () => {
  const input = { name: "Best", columns: ["seed", "settings.rank"], where: "seed = 1" };
  const { id } = (await lab.lead.query(SAVE_VIEW, { input })).saveRunView;
  await lab.lead.query(SAVE_VIEW, { input: { ...input, where: "seed = 2" } });
  expect(await lab.lead.refusal(SAVE_VIEW, { input: { ...input, where: "seed =" } })).toMatchObject({
    code: "BAD_USER_INPUT",
  });
  expect((await viewer.query("{ runViews { id where } }")).runViews).toEqual([{ id, where: "seed = 2" }]);
});

it("says how runs differ, and which jobs trained them", async () => {
  const ids = idsOf([await runNamed("studentsim", trained.id), await runNamed("studentsim", queuedId)]);
  const { diffRuns, evaluationRun } = await viewer.query(
    "query ($ids: [ID!]!, $id: ID!) { diffRuns(ids: $ids) { name values differs } evaluationRun(id: $id) { trainingJobs { kind } } }",
    { ids, id: ids[0] },
  );
  expect(diffRuns).toEqual(
    expect.arrayContaining([
      { name: "Seed", values: ["42", "7"], differs: true },
      { name: "pooledMaxExamples", values: ["100", "100000000"], differs: true },
      { name: "Students also in the first run", values: ["3", "3"], differs: false },
    ]),
  );
  expect(evaluationRun.trainingJobs).toEqual([{ kind: "TRAIN_POOLED" }, { kind: "TRAIN_STUDENTS" }]);

  const mlflow = new Mlflow(lab.lead);
  const tracked = [await mlflow.createRun(), await mlflow.createRun()];
  await mlflow.call("runs/log-parameter", { run_id: tracked[1], key: "rank", value: "8" });
  const { trackedRuns } = await viewer.query("{ trackedRuns(sort: { by: CREATED_AT }) { nodes { id } } }");
  const { diffTrackedRuns } = await viewer.query(
    "query ($ids: [ID!]!) { diffTrackedRuns(ids: $ids) { name values } }",
    { ids: idsOf(trackedRuns.nodes) },
  );
  expect(diffTrackedRuns).toContainEqual({ name: "rank", values: [null, "8"] });
});

it("follows the lineage up from a run and down from a file, whose name viewers are not told", async () => {
  const { id } = await runNamed("studentsim", trained.id);
  const path = [
    "FILE > DATASET",
    "DATASET > Trained",
    "EXPERIMENT > Pooled",
    "ADAPTERS > Students",
    "ADAPTERS > studentsim",
  ];
  expect(await lineage(lab.lead, id)).toEqual([" > games.pgn", ...path]);
  expect(await lineage(viewer, id)).toEqual([" > 1 file", ...path]);
  const { dataset, adapters } = await readExperiment(
    lab.lead,
    trained.id,
    "dataset { sourceFiles { id } } adapters { id kind }",
  );
  expect(await lineage(lab.lead, dataset.sourceFiles[0].id)).toEqual(
    expect.arrayContaining([...path, "DATASET > Queued"]),
  );
  expect(await lineage(viewer, dataset.sourceFiles[0].id)).toBeUndefined();
  const fromStudent = await lineage(viewer, adapters.find(({ kind }: Json) => kind === "STUDENT").id);
  expect(fromStudent).toEqual(expect.arrayContaining(path));
  expect(fromStudent).not.toContain("ADAPTERS > pooled");
});

it("audits changes, refusals, sign-ins, files and ratings, and keeps none of the text that came with them", async () => {
  const marked = "Marked-Text";
  await lab.lead.query(NOTE, { id: queuedId, note: marked });
  await viewer.refusal(ARCHIVE, { ids: [queuedId, marked] });
  expect((await auditLog({ subjectId: queuedId })).slice(0, 2)).toMatchObject([
    { action: "archive", outcome: "REFUSED", role: "VIEWER", ids: [queuedId], subjects: [{ name: "Queued" }] },
    { action: "setNote", outcome: "SUCCEEDED", role: "LEAD" },
  ]);

  const account = { email: `${marked}@lab.example`, password: `${marked} password` };
  const accept = "mutation ($input: AcceptInvitationInput!) { acceptInvitation(input: $input) { user { id } } }";
  const input = { ...account, name: "Ada", token: lab.joinUrl.split("#")[1] };
  const userId = (await lab.anonymous.query(accept, { input })).acceptInvitation.user.id;
  await lab.anonymous.refusal(`mutation { signIn(email: "${account.email}", password: "${marked}") { name } }`);
  expect(await auditLog({ kind: "SESSION" })).toMatchObject([
    { action: "signIn", outcome: "REFUSED", actor: null, userId },
    { action: "acceptInvitation", outcome: "SUCCEEDED", actor: "Ada", userId },
  ]);

  const fileId = await lab.lead.upload(`${marked}.pgn`, "1. e4");
  await (await lab.lead.fetch(`/files/${fileId}?name=${marked}`)).text();
  await viewer.fetch(`/files/${fileId}`);
  await expect
    .poll(async () => (await auditLog({ search: fileId })).map(({ action, outcome }) => `${action} ${outcome}`).sort())
    .toEqual(["download REFUSED", "download SUCCEEDED", "upload SUCCEEDED"]);

  await lab.anonymous.refusal(
    `mutation { skipTask(number: 3, reason: "${marked}", studyId: "${fileId}") { __typename } }`,
  );
  expect(await auditLog({ kind: "RATING" })).toMatchObject([{ action: "skipTask", ids: [fileId], choices: [] }]);
  expect(await auditLog({ action: "createApiToken" })).toMatchObject([{ choices: ["role: VIEWER"] }]);
  expect(JSON.stringify(await auditLog({}))).not.toMatch(new RegExp(`${marked}|${input.token}|games\\.pgn`, "i"));
});
