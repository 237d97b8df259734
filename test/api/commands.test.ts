import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { inventFolder, openExperiment, textsOf, zipOf } from "../support/authors-files.ts";
import { erase, runsOf } from "../support/erasure.ts";
import { jobsOf, readExperiment, settled } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { adapterFiles, loraWeights } from "../support/peft-files.ts";
import { filesWith } from "../support/traces.ts";

const SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const LAUNCH = `mutation ($experimentId: ID!, $input: LaunchCommandInput!) {
  job: launchCommand(experimentId: $experimentId, input: $input) { id }
}`;
const ADAPTERS = `adapters { id name baseModel versions records steps loss parent { name } job { id }
  lineage { origin datasetHash recipeName seed } }`;
const FAILING = `
  failing:
    program: node
    arguments: [-e, "process.exit(Number(process.argv[1]))", "{code}"]
    parameters: { code: { type: integer, min: 1 } }
    outputs: { answers: raw }
`;

const folder = temporaryFolder();
let lab: TestLab;
let experimentId: string;
let datasetId: string;

function save(files: Record<string, Uint8Array | string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

async function command(...args: string[]): Promise<Json> {
  const { code, stdout, stderr } = await cli([...args, "--json", "--data-dir", lab.dataDir]);
  return code === 0 ? JSON.parse(stdout) : { code, stderr };
}

const launch = async (input: object): Promise<string> => (await lab.lead.query(LAUNCH, { experimentId, input })).job.id;

beforeAll(async () => {
  save({ ...adapterFiles("adapter"), "lab.yaml": readFileSync("docs/authors-commands.yaml", "utf8") + FAILING });
  for (const name of ["studentsim-train", "studentsim-eval"])
    symlinkSync(resolve("test/support/stand-in-commands.mjs"), join(folder, name));
  const env = { PATH: `${folder}${delimiter}${process.env.PATH}` };
  lab = await TestLab.start({ args: ["--config", join(folder, "lab.yaml")], env });
  const rows = inventFolder("chess", { students: 3 });
  // So that all which learns from the pool has learned from this student.
  rows["data/chess/pooled/train.jsonl"].push(rows["data/chess/players/p00.jsonl"][0]);
  ({ experimentId, datasetId } = await openExperiment(lab.lead, zipOf(textsOf(rows))));
});
afterAll(async () => {
  await lab.stop();
  rmSync(folder, { recursive: true });
});

it.each([
  [{ command: "rm" }, 'no command "rm"'],
  [{ command: "failing" }, "code needs a value"],
  [{ command: "studentsim-eval" }, "Train or register them in this experiment first"],
  [{ command: "studentsim-train-pooled", placement: { gpus: 0 } }, "needs at least 1 GPU"],
  [{ command: "studentsim-train-pooled", recipe: "compact" }, "not a language-model recipe"],
])("refuses to queue %j", async (input, cause) => {
  expect((await lab.lead.refusal(LAUNCH, { experimentId, input })).message).toContain(cause);
});

it("runs the shipped commands one after another, and goes on without the student whose training failed", async () => {
  const pooled = await launch({ command: "studentsim-train-pooled", recipe: "lora-small" });
  const students = await launch({ command: "studentsim-train-students" });
  expect(await command("commands", "launch", experimentId, "studentsim-eval", "--name", "theirs")).toMatchObject({
    status: "SUCCEEDED",
  });

  const { adapters, jobs, runs, dataset } = await readExperiment(
    lab.lead,
    experimentId,
    `${ADAPTERS} dataset { contentHash } jobs { id curves { name steps values } commandRun { failedStudents } }
     runs { name provenance metrics { fidelity { mean n } responsiveness { mean } missingAnswers } }`,
  );
  const lineage = { origin: "COMMAND", datasetHash: dataset.contentHash, recipeName: "lora-small", seed: 42 };
  const trained = { lineage, steps: 2, loss: 0.5, baseModel: SMALL_MODEL };
  expect(adapters).toMatchObject([
    { ...trained, name: "pooled", records: 47, parent: null, job: { id: pooled } },
    { ...trained, name: "S01", parent: { name: "pooled" } },
    { ...trained, name: "S03", parent: { name: "pooled" } },
  ]);
  expect(jobs.find(({ id }: Json) => id === students)).toMatchObject({
    commandRun: { failedStudents: ["S02"] },
    curves: [{ name: "loss", steps: [1, 2, 3, 4, 5], values: [1, 0.5, 1, 1, 0.5] }],
  });
  const scores = { fidelity: { mean: 1, n: 2 }, responsiveness: { mean: 0 } };
  expect(runs.slice(-2)).toMatchObject([
    { name: "theirs", provenance: "IMPORTED", metrics: { ...scores, missingAnswers: 10 } },
    { name: "theirs (reported)", provenance: "IMPORTED", metrics: scores },
  ]);
});

it("fails on a non-zero exit, and lets the job be discarded with what waited for it", async () => {
  const id = await launch({ command: "failing", parameters: { code: 3 } });
  expect(await settled(lab.lead, experimentId)).toBe("FAILED");
  expect((await jobsOf(lab.lead, experimentId)).failing).toMatchObject({ error: "node exited with code 3." });
  await lab.lead.query("mutation ($id: ID!) { discardJob(id: $id) }", { id });
  const { status, simulators } = await readExperiment(lab.lead, experimentId, "status simulators { name }");
  expect(status).toBe("SUCCEEDED");
  expect(simulators).not.toContainEqual({ name: "failing" });
});

it("registers a folder, claims nothing of the experiment's for it, and gives it back", async () => {
  save({
    ...adapterFiles("trained/pooled"),
    ...adapterFiles("trained/p01", 2),
    "trained/p01/args.json": '{"template":"qwen3"}',
  });
  const { adapters } = await command(
    "adapters",
    "register",
    experimentId,
    join(folder, "trained"),
    "--seed",
    "7",
    "--base-model",
    SMALL_MODEL,
  );
  const lineage = { origin: "REGISTERED", datasetHash: null, recipeName: null, seed: 7 };
  expect(adapters).toMatchObject([
    { name: "pooled", lineage, gpuHours: null, baseModel: SMALL_MODEL },
    { name: "S02", lineage, parent: { id: adapters[0].id } },
  ]);
  await command("adapters", "download", adapters[1].id, join(folder, "saved.tar"));
  expect(readFileSync(join(folder, "saved.tar")).includes(loraWeights(2))).toBe(true);
});

it("leaves no failed job behind a registration that the command line was refused", async () => {
  save(adapterFiles("strangers/p99"));
  const { stderr } = await command("adapters", "register", experimentId, join(folder, "strangers"));
  expect(stderr).toContain('the dataset has no student "p99"');
  expect(await settled(lab.lead, experimentId)).toBe("SUCCEEDED");
});

it("warns with every score of registered adapters, and of those that were continued from them", async () => {
  await launch({ command: "studentsim-eval", name: "outside" });
  expect(await settled(lab.lead, experimentId)).toBe("SUCCEEDED");
  const input = { command: "studentsim-train-students", recipe: "paper" };
  expect((await lab.lead.refusal(LAUNCH, { experimentId, input })).message).toContain(`is for ${SMALL_MODEL}`);

  const jobId = await launch({ ...input, recipe: "lora-small" });
  // Cancelled at once, as these weights fit no model.
  await lab.lead.query(
    `mutation ($jobId: ID!, $experimentId: ID!) {
      evaluateAdapters(jobId: $jobId, input: { name: "continued" }) { id }
      cancelExperiment(id: $experimentId) { id }
    }`,
    { jobId, experimentId },
  );
  const { runs } = await readExperiment(lab.lead, experimentId, "runs { name caveat }");
  const warned = runs.filter(({ caveat }: Json) => caveat?.includes("We cannot know what they were trained on"));
  expect(warned.map(({ name }: Json) => name)).toEqual(["outside", "outside (reported)", "continued"]);
});

it("withdraws all their adapters in an erasure, and makes again only what a command can", async () => {
  const { lead } = lab;
  const weights = Buffer.from(loraWeights(2)).toString("latin1");
  const copiesOfWeights = (): string[] => filesWith(join(lab.dataDir, "files"), [weights])[weights];
  const marked = async (): Promise<string[]> =>
    Object.values(await runsOf(lead, experimentId)).flatMap(({ name, caveat }) => (/Retrain/.test(caveat) ? name : []));
  expect(copiesOfWeights()).not.toEqual([]);
  await erase(lead, { name: "p00", domain: "CHESS" });
  expect([copiesOfWeights(), (await readExperiment(lead, experimentId, "adapters { id }")).adapters]).toEqual([[], []]);
  expect(await marked()).toEqual(["theirs", "theirs (reported)", "outside", "outside (reported)"]);

  const before = await runsOf(lead, experimentId);
  await lead.query("mutation ($datasetId: ID!) { retrainWithdrawn(datasetId: $datasetId) { id } }", { datasetId });
  await settled(lead, experimentId);
  const after = await runsOf(lead, experimentId);
  expect(await marked()).toEqual(["outside", "outside (reported)"]);
  expect(Object.keys(after).sort()).toEqual(Object.keys(before).sort());
  expect(after.outside).toEqual(before.outside);
  for (const name of ["theirs", "theirs (reported)"])
    expect(after[name].results).toContainEqual({ fidelity: 1, student: { pseudonym: "S03" } });
});
