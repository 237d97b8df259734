import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import type { Json } from "../support/api.ts";
import { erase } from "../support/erasure.ts";
import { readExperiment, settled, smallPgn } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { TRAINED_IMPORT, trainedData, trainedExperiment } from "../support/trained-lab.ts";

const LAUNCH = "mutation ($input: ExperimentFileInput!) { launchExperimentFile(input: $input) { sweep { id } } }";
const CLONE = `mutation ($id: ID!, $changes: [String!]) {
  cloneExperiment(id: $id, changes: $changes) { experiment { id } sweep { id } }
}`;
const COUNTS = "{ datasets { totalCount } experiments { totalCount } sweeps { totalCount } }";
const FIGURES = "comparison { systems { name metrics { fidelity { mean } responsiveness { mean } } } }";

const SWEEP = `name: Ranks
data:
  files: [games.pgn]
  students: ${TRAINED_IMPORT.studentCount}
  testRecords: ${TRAINED_IMPORT.testRecords}
recipe: tiny
seeds: [42, 7]
simulators: [studentsim]
sweep:
  adapterRank: [8, 2]
`;

const folder = temporaryFolder();
let lab: TestLab;
let trained: { id: string; datasetId: string };
let sweepId: string;

const readSweep = async (id: string, fields: string): Promise<Json> =>
  (await lab.lead.query(`query ($id: ID!) { sweep(id: $id) { ${fields} } }`, { id })).sweep;
const clone = async (id: string, ...changes: string[]): Promise<Json> =>
  (await lab.lead.query(CLONE, { id, changes })).cloneExperiment;

beforeAll(async () => {
  lab = await TestLab.start({ data: trainedData, args: ["--slots", "2"] });
  trained = await trainedExperiment(lab.lead);
});
afterAll(async () => {
  await lab?.stop();
  rmSync(folder, { recursive: true });
});

it("runs a file on the dataset that its files have already made, and trains nothing twice", async () => {
  writeFileSync(join(folder, "games.pgn"), smallPgn());
  // As Windows PowerShell saves what a command prints.
  writeFileSync(join(folder, "ranks.yaml"), `\uFEFF${SWEEP.replaceAll("\n", "\r\n")}`, "utf16le");
  const ran = await cli(["experiment", "run", join(folder, "ranks.yaml"), "--json", "--data-dir", lab.dataDir]);
  expect(ran).toMatchObject({ code: 0 });
  const report = JSON.parse(ran.stdout);
  expect(report.datasetId).toBe(trained.datasetId);
  sweepId = report.sweepId;

  const { experiments } = await readSweep(
    sweepId,
    "experiments { jobs { name isReused } runs { metrics { fidelity { mean } } } }",
  );
  const reused = experiments.map(({ jobs }: Json) => jobs.slice(1).map(({ isReused }: Json) => isReused));
  // Stage 1, stage 2 and the evaluation. The first point is the trained experiment over again.
  expect(reused).toEqual([
    [true, true, true],
    [false, false, false],
    [true, false, false],
    [true, false, false],
  ]);

  const means = experiments.map(({ runs }: Json) => runs[0].metrics.fidelity.mean);
  const [reference, other] = report.results.fidelity;
  expect(reference).toMatchObject({ settings: { adapterRank: 8 }, isReference: true, estimate: { n: 3 } });
  expect([...reference.seedMeans, ...other.seedMeans]).toEqual(means.map((mean: number) => expect.closeTo(mean)));
  expect(other.difference.mean).toBeCloseTo((means[2] + means[3] - means[0] - means[1]) / 2, 12);
});

it("clones with reused results that outlive their source, and deletes them with the clone", async () => {
  const countFiles = (): number => readdirSync(join(lab.dataDir, "files")).length;
  const fields = `${FIGURES} jobs { name curves { name values } }`;
  const [original, before] = [await readExperiment(lab.lead, trained.id, fields), countFiles()];
  const { id } = (await clone(trained.id, "name=Again")).experiment;
  expect(await settled(lab.lead, id)).toBe("SUCCEEDED");
  const { jobs } = await readExperiment(lab.lead, id, "jobs { attempt reusedFrom { experiment { id } } }");
  for (const job of jobs.slice(1)) expect(job).toEqual({ attempt: 0, reusedFrom: { experiment: { id: trained.id } } });
  expect(countFiles()).toBeGreaterThan(before);

  await lab.lead.query("mutation ($id: ID!) { deleteExperiment(id: $id) }", trained);
  expect(countFiles()).toBe(before);
  expect(await readExperiment(lab.lead, id, fields)).toEqual(original);
  const { adapters } = await readExperiment(lab.lead, id, "adapters { downloadUrl }");
  for (const { downloadUrl } of adapters) expect((await lab.lead.fetch(downloadUrl)).status).toBe(200);
});

it("gives a viewer a file that names no learner and no upload, and launches the same sweep", async () => {
  const viewer = await lab.as("VIEWER");
  const { sweep } = await viewer.query("query ($id: ID!) { sweep(id: $id) { yaml dataset { contentHash } } }", {
    id: sweepId,
  });
  const file = parse(sweep.yaml);
  expect(file).toMatchObject({ seeds: [42, 7], simulators: ["studentsim"], sweep: { adapterRank: [8, 2] } });
  expect(file.data).toEqual({ dataset: sweep.dataset.contentHash });

  const { id } = (await lab.lead.query(LAUNCH, { input: { text: sweep.yaml } })).launchExperimentFile.sweep;
  await expect.poll(() => readSweep(id, "status")).toEqual({ status: "SUCCEEDED" });
  const fields = "yaml results { seedMeans pValue }";
  expect(await readSweep(id, fields)).toEqual(await readSweep(sweepId, fields));
  expect((await readSweep(id, "jobs { attempt }")).jobs.slice(1)).toEqual(Array(12).fill({ attempt: 0 }));
});

it("has a job wait for its running twin, and cancels, retries and deletes a sweep", async () => {
  const text = `recipe: endless\nsimulators: [studentsim]\nsweep:\n  adapterRank: [2, 4]`;
  const input = { text, changes: [`data.dataset=${trained.datasetId}`] };
  const { id } = (await lab.lead.query(LAUNCH, { input })).launchExperimentFile.sweep;
  const stageOne = async (): Promise<Json[]> =>
    (await readSweep(id, "jobs { kind status waitReason }")).jobs.filter(({ kind }: Json) => kind === "TRAIN_POOLED");
  await expect
    .poll(stageOne)
    .toMatchObject([{ status: "RUNNING" }, { waitReason: expect.stringContaining("the same input") }]);

  const act = (verb: string): Promise<Json> =>
    lab.lead.query(`mutation ($id: ID!) { sweep: ${verb}Sweep(id: $id) { status } }`, { id });
  expect(await act("cancel")).toEqual({ sweep: { status: "CANCELLED" } });
  expect((await readSweep(id, "results { finishedSeeds estimate { mean } }")).results).toEqual(
    Array(2).fill({ finishedSeeds: 0, estimate: null }),
  );
  await act("retry");
  expect((await stageOne()).map(({ status }) => status)).not.toContain("CANCELLED");
  await lab.lead.query("mutation ($id: ID!) { deleteSweep(id: $id) }", { id });
  expect(await readSweep(id, "id")).toBeNull();
});

it("refuses a file at the line at fault, and leaves nothing behind", async () => {
  const before = await lab.lead.query(COUNTS);
  const uploadIds = [await lab.lead.upload("games.pgn", smallPgn())];
  // Other options make another dataset, which has to go again.
  const fresh = SWEEP.replace("students: 3", "students: 2");
  for (const [text, message] of [
    [fresh.replace("[8, 2]", "[8, 200]"), "a.yaml, line 10: sweep.adapterRank: Too big"],
    [SWEEP.replace("adapterRank", "rank"), "a.yaml, line 10: sweep.rank: there is no such setting"],
    [SWEEP.replace("tiny", "huge"), 'a.yaml, line 6: recipe: There is no chess recipe "huge"'],
    [SWEEP.replace("[studentsim]", "[gpt]"), 'a.yaml, line 8: simulators.0: There is no simulator "gpt"'],
    [`${SWEEP}priors: [maia]`, 'a.yaml, line 11: priors.0: No prior has the id, hash or name "maia"'],
    [`${SWEEP}tutors: tiny`, 'a.yaml, line 11: tutors: The recipe "tiny" trains simulators'],
  ]) {
    const refusal = await lab.lead.refusal(LAUNCH, { input: { text, fileName: "a.yaml", uploadIds } });
    expect(refusal.message).toContain(message);
  }
  expect(await lab.lead.query(COUNTS)).toEqual(before);
});

it("accepts each template on a chess dataset", async () => {
  const { experimentTemplates } = await lab.lead.query("{ experimentTemplates { name yaml } }");
  expect(experimentTemplates.map(({ name }: Json) => name)).toEqual(
    expect.arrayContaining(["guided-share", "pooled-students", "student-records"]),
  );
  for (const { yaml } of experimentTemplates) {
    const input = { text: yaml, changes: [`data.dataset=${trained.datasetId}`, "seeds=[1]"] };
    const { sweep } = (await lab.lead.query(LAUNCH, { input })).launchExperimentFile;
    await lab.lead.query("mutation ($id: ID!) { deleteSweep(id: $id) }", sweep);
  }
});

it("marks its results once a student has been erased from them", async () => {
  expect((await readSweep(sweepId, "caveats")).caveats).toEqual([]);
  await erase(lab.lead, { name: "student02", domain: "CHESS" });
  const { caveats, results } = await readSweep(sweepId, "caveats results { estimate { n } }");
  expect(caveats).toEqual(["studentsim: Recomputed without a student who was erased."]);
  expect(results).toEqual(Array(2).fill({ estimate: { n: 2 } }));
});
