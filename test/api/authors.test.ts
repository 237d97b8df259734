import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { inventFolder, jsonLines, openExperiment, textsOf, zipOf } from "../support/authors-files.ts";
import { createTestRecipes, jobsOf, launch, readExperiment, settled } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";

const RUN = `id status provenance protocol simulator { family inputs description } job { id }
  metrics { fidelity { mean low n } responsiveness { mean low n } missingAnswers modes { mode responsiveness { mean low } } }`;
const RESULTS = `mutation ($experimentId: ID!, $uploadId: ID!, $name: String) {
  run: importResults(experimentId: $experimentId, uploadId: $uploadId, name: $name) { ${RUN} }
}`;
const SUBMIT = `mutation ($experimentId: ID!, $predictions: [PredictionInput!]) {
  submitPredictions(experimentId: $experimentId, name: "inline", predictions: $predictions, inputs: ["guidance"]) { id }
}`;

const rows = inventFolder("chess");
const targetIn = (part: string, index: number): string =>
  rows[`data/chess/${part}/p00.jsonl`][index].messages.at(-1)?.content ?? "";
const folder = temporaryFolder();
let lab: TestLab;
let datasetId: string;
let experimentId: string;

beforeAll(async () => {
  lab = await TestLab.start();
  ({ datasetId, experimentId } = await openExperiment(lab.lead, zipOf(textsOf(rows))));
});
afterAll(async () => {
  await lab.stop();
  rmSync(folder, { recursive: true });
});

function saved(name: string, text: string): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function command(...args: string[]): Promise<Json> {
  const { code, stdout, stderr } = await cli([...args, "--json", "--data-dir", lab.dataDir]);
  return code === 0 ? JSON.parse(stdout) : { code, stderr };
}

async function resultsIn(document: object, name?: string): Promise<object> {
  return { experimentId, name, uploadId: await lab.lead.upload("out.json", JSON.stringify(document)) };
}

it("trains the compact simulator on a chess folder", async () => {
  await createTestRecipes(lab.lead);
  expect(await settled(lab.lead, await launch(lab.lead, datasetId, "tiny"))).toBe("SUCCEEDED");
});

it("gives leads an export that imports to the same hash", async () => {
  const { dataset } = await lab.lead.query(
    "query ($datasetId: ID!) { dataset(id: $datasetId) { contentHash exports { zip } } }",
    { datasetId },
  );
  for (const file of ["export.zip", "export.tar.gz"]) {
    await command("export", datasetId, join(folder, file));
    expect((await command("import", join(folder, file))).dataset.contentHash).toBe(dataset.contentHash);
  }
  const callers = [lab.anonymous, await lab.as("VIEWER")];
  expect(await Promise.all(callers.map(async (api) => (await api.fetch(dataset.exports.zip)).status))).toEqual([
    401, 403,
  ]);
});

it("scores a table of answers to the test records that it gave out", async () => {
  await command("export", datasetId, join(folder, "questions.jsonl"));
  const questions = readFileSync(join(folder, "questions.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(questions.map(({ messages }) => messages.length).join("")).toBe("1111113333".repeat(2));
  const answers = questions.map(({ student, record }, index) => ({
    student,
    record,
    answer: index < 3 ? targetIn("test_st", index) : "pass",
  }));

  const refused = await command("submit", experimentId, saved("twice.jsonl", jsonLines([...answers, answers[0]])));
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("twice.jsonl, line 21") });
  expect((await readExperiment(lab.lead, experimentId, "status")).status).toBe("SUCCEEDED");
  expect(await command("submit", experimentId, saved("answers.jsonl", jsonLines(answers)))).toMatchObject({
    provenance: "IMPORTED",
    protocol: "lab-v1",
    metrics: { fidelity: { mean: 0.25, n: 2 }, responsiveness: { mean: 0 }, missingAnswers: 0 },
  });
});

it("scores a folder of the authors' raw answers", async () => {
  const labels = [0, 1, 2, 3].map((index) => targetIn("test_mt", index));
  saved(
    "raw/responsiveness_raw_p00.jsonl",
    jsonLines(labels.map((target) => ({ response: `I play ${target}.`, labels: target }))),
  );
  expect(await command("submit", experimentId, join(folder, "raw"), "--name", "raw")).toMatchObject({
    caveat: expect.stringContaining("16 of 20 answers are missing"),
    metrics: { fidelity: null, responsiveness: { mean: 1, n: 1 } },
  });
});

it("takes predictions inline, and lets mended ones follow refused ones", async () => {
  const prediction = { student: "p00", record: "test_st.1", answer: targetIn("test_st", 0) };
  await lab.lead.query(SUBMIT, { experimentId, predictions: [prediction, { ...prediction, record: "absent" }] });
  await settled(lab.lead, experimentId);
  expect((await jobsOf(lab.lead, experimentId))["Evaluate inline"].error).toContain(
    'line 2: record "absent" is not among',
  );

  const { submitPredictions } = await lab.lead.query(SUBMIT, { experimentId, predictions: [prediction] });
  expect(await settled(lab.lead, experimentId)).toBe("SUCCEEDED");
  expect(
    (await lab.lead.query(`query ($id: ID!) { evaluationRun(id: $id) { ${RUN} } }`, submitPredictions)).evaluationRun,
  ).toMatchObject({
    simulator: { family: "EXTERNAL", inputs: ["guidance"] },
    metrics: { fidelity: { mean: 1 }, missingAnswers: 19 },
  });
  expect(await lab.lead.refusal(SUBMIT, { experimentId, predictions: [prediction] })).toMatchObject({
    code: "CONFLICT",
  });
  expect(await lab.lead.refusal(SUBMIT, { experimentId })).toMatchObject({ code: "BAD_USER_INPUT" });
});

const metric = { mean: 0.6, n_students: 2, per_student: { p00: 0.5, S02: 0.7 }, per_mode: { socratic: 0.4 } };

it("keeps imported scores under a protocol of their own, unpaired with ours", async () => {
  const { run } = await lab.lead.query(RESULTS, await resultsIn({ domain: "chess", responsiveness: metric }));
  expect(run).toMatchObject({
    status: "SUCCEEDED",
    provenance: "IMPORTED",
    protocol: "authors-eval-imported",
    job: null,
    metrics: {
      fidelity: null,
      responsiveness: { mean: 0.6, low: 0, n: 2 },
      modes: [{ responsiveness: { mean: 0.4, low: null } }],
    },
  });
  const { comparison } = await readExperiment(lab.lead, experimentId, "comparison { unpaired { run { id } reason } }");
  expect(comparison.unpaired).toEqual([
    { run: { id: run.id }, reason: expect.stringContaining("authors-eval-imported") },
  ]);

  const single = { domain: "chess", baseline: "azure", model: "gpt", fidelity: { accuracy: 0.2, n_samples: 6 } };
  expect(await command("submit", experimentId, saved("out.json", JSON.stringify(single, null, 2)))).toMatchObject({
    name: "gpt (imported)",
    protocol: "authors-baselines-imported",
    metrics: { fidelity: { mean: 0.2, low: null, high: null } },
  });
});

it.each([
  [{ domain: "math", fidelity: metric }, "holds math results, but the experiment is in chess"],
  [{ domain: "chess", fidelity: { ...metric, per_student: { p00: 0.5, p07: 0.7 } } }, 'no student "p07"'],
  [{ domain: "chess", fidelity: { ...metric, per_student: { p00: 0.5, S01: 0.7 } } }, "S01 is there under two names"],
  [{ domain: "chess", fidelity: { ...metric, mean: 60 } }, "from 0 to 1"],
])("refuses results that are not this experiment's (%#)", async (document, message) => {
  expect((await lab.lead.refusal(RESULTS, await resultsIn(document, "refused"))).message).toContain(message);
});

it("stores a training config as one stage of a recipe", async () => {
  const config =
    "base_model: tiny\nstage: 2\ninitial_adapter: a\ndata_path: chess/players/{student_id}.jsonl\noutput_dir: b\n";
  expect((await command("recipes", "import", saved("Stage 2.yaml", config))).recipes).toMatchObject([
    {
      name: "stage-2",
      domain: "CHESS",
      description: expect.stringContaining("outlasts the run"),
      settings: { loraRank: 128 },
    },
  ]);
  const unplaced = await command("recipes", "import", saved("mine.yaml", config.replace("chess/", "")));
  expect(unplaced.stderr).toContain("names a domain");
});

it("stores a tutor's config as a tutor's recipe", async () => {
  const { recipes } = await command("recipes", "import", saved("rl.yaml", "training: {total_steps: 7}"));
  expect(recipes).toMatchObject([{ name: "rl", settings: { steps: 7, reinforces: "all-weights" } }]);
});
