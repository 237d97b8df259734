import { createReadStream, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { decompress } from "../../formats/decompress.ts";
import type { Json } from "../support/api.ts";
import { begin, erase, IMPORT, imported, PATIENTLY, preview, receiptOf, runsOf } from "../support/erasure.ts";
import {
  createTestRecipes,
  importText,
  jobsOf,
  launch,
  readExperiment,
  settled,
  smallPgn,
} from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { Mlflow } from "../support/mlflow.ts";
import { MockOpenAI } from "../support/mock-openai.ts";
import { Rater, readStudy } from "../support/studies.ts";
import { filesWith, tracesIn } from "../support/traces.ts";

describe("erasing a chess student", () => {
  const NAME = "Zofia_Quillfeather";
  /** Her latest game, so it is tested on. The marked record is the position in which she blunders. */
  const MARKED = "rnbqkbnr/1pppppp1/8/p6p/P6P/R7/1PPPPPP1/1NBQKBNR";
  const GAME = `[White "pool01"]\n[Black "${NAME}"]\n[UTCDate "2025.01.01"]\n[Result "*"]

1. a4 h5 2. h4 a5 3. Ra3 g5 { Blunder. e5 was best. } 4. hxg5 *\n`;
  const pgn = `${smallPgn().replaceAll("student02", NAME)}\n${GAME}`;
  const person = { name: NAME.toUpperCase(), domain: "CHESS" };
  const folder = temporaryFolder();
  let mock: MockOpenAI;
  let lab: TestLab;
  let id: string;
  let reusing: string;
  let datasetId: string;
  let studyId: string;
  let student: Json;
  let rater: Rater;
  let before: { runs: Json; dataset: Json; holdings: Json };
  let receipt: Json;
  const DATASET =
    "contentHash testHash studentCount erasedPeople sourceFiles { name } students { id pseudonym outsideName }";
  const command = (...args: string[]): ReturnType<typeof cli> => cli(["students", ...args, "--data-dir", lab.dataDir]);

  const output: string[] = [];
  const listen = (): unknown => lab.process.stdout?.on("data", (text) => output.push(String(text)));
  const restart = (): Promise<unknown> => lab.restart().then(listen);

  beforeAll(async () => {
    mock = await MockOpenAI.start();
    // Her position in every reply about it puts the marked record into the cache.
    mock.behave = ({ last }) => (last.includes(MARKED) ? `g7g5 ${MARKED}` : "e2e4");
    writeFileSync(
      join(folder, "lab.yaml"),
      `endpoints:\n  free: { kind: compatible, model: llama, baseUrl: "${mock.url}/v1" }`,
    );
    lab = await TestLab.start({ args: ["--config", join(folder, "lab.yaml")] });
    listen();
    const { lead } = lab;
    await createTestRecipes(lead);
    const uploadIds = [await lead.upload(`lichess_${NAME}.pgn.gz`, gzipSync(pgn))];
    const input = { uploadIds, studentNames: ["student01", NAME, "student03"], trainRecords: 40, testRecords: 30 };
    datasetId = (await lead.query(IMPORT, { input })).importDataset.id;
    await lead.upload("unused.pgn", GAME);
    id = await launch(lead, datasetId, "tiny", `Is ${NAME} predictable?`);
    await lead.query(
      `mutation { addPromptedSimulator(experimentId: "${id}", input: { endpoint: "free", controls: false }) { id } }`,
    );
    expect(await settled(lead, id)).toBe("SUCCEEDED");
    reusing = await launch(lead, datasetId, "tiny", "Reuses the jobs of the first");
    expect(await settled(lead, reusing)).toBe("SUCCEEDED");
  });

  afterAll(async () => {
    mock.stop();
    await lab.stop();
    rmSync(folder, { recursive: true });
  });

  it("begins with her in submitted answers and in a study that is being rated", async () => {
    const { lead } = lab;
    const dataset = await imported(lead, datasetId, `${DATASET} exports { testRecords }`);
    student = dataset.students[1];
    const questions = await (await lead.fetch(dataset.exports.testRecords)).text();
    const rows = questions
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const answers = rows.map((row) => `${row.student.replace("S02", NAME)},${row.record},e2e4`);
    const upload = await lead.upload("answers.csv", ["student,record_id,answer", ...answers].join("\n"));
    await lead.query(
      `mutation { submitPredictions(experimentId: "${id}", name: "ours", uploadIds: ["${upload}"]) { id } }`,
    );

    const tutorIds = (await lead.query("{ tutors { nodes { id } } }")).tutors.nodes
      .slice(0, 2)
      .map(({ id }: Json) => id);
    studyId = (await lead.query('mutation { createStudy(input: { name: "A study", attentionCheckEvery: 0 }) { id } }'))
      .createStudy.id;
    const mistakes = rows.filter((row) => row.mode === "socratic").length;
    await lead.query("mutation ($id: ID!, $input: AddTutorsInput!) { addTutors(studyId: $id, input: $input) { id } }", {
      id: studyId,
      input: { tutorIds, datasetId, positions: mistakes },
    });
    await lead.query(`mutation { openStudy(id: "${studyId}", acceptGiveaways: true) { id } }`);
    rater = await Rater.invite(lead, studyId);
    await rater.rateAll(() => 3);
    expect(await settled(lead, id)).toBe("SUCCEEDED");

    await lead.query(`mutation {
      changeTags(ids: ["${id}"], add: ["about:${NAME}"]) { __typename }
      setNote(id: "${datasetId}", note: "Ask ${NAME}.") { __typename }
    }`);
    const mlflow = new Mlflow(lead);
    const run_id = await mlflow.createRun({ run_name: `Fitting ${NAME}` });
    const metrics = [{ key: `loss/${NAME}`, value: 1, timestamp: 1 }];
    await mlflow.call("runs/log-batch", { run_id, metrics, params: [{ key: NAME, value: NAME }] });

    const seen = await preview(lead, { studentId: student.id });
    expect(seen.uploads).toEqual([`lichess_${NAME}.pgn.gz`, "unused.pgn", "answers.csv"]);
    expect(seen.holdings).toMatchObject([{ pseudonyms: ["S02"], poolAnswers: 0, adapters: 2, withdrawnJobs: [] }]);
    before = { runs: await runsOf(lead, id), dataset, holdings: seen.holdings };
    expect(seen.holdings[0].results).toBe(
      Object.keys(before.runs).length + Object.keys(await runsOf(lead, reusing)).length,
    );
  });

  it("exports all of her, and nobody else, to leads alone", async () => {
    const { exportPath } = await preview(lab.lead, person);
    expect((await (await lab.as("VIEWER")).fetch(exportPath)).status).toBe(403);
    const path = join(folder, "her.zip");
    expect(await command("export", student.id, path)).toMatchObject({ code: 0 });
    const files = new Map<string, string>();
    for await (const { name, bytes } of decompress("her.zip", createReadStream(path), /./)) {
      files.set(name.replace("her.zip/", ""), await text(bytes));
    }
    const [index, ...others] = files.keys();
    for (const name of others) expect(files.get(index)).toContain(name);
    expect(files.get("dataset-1/profile.json")).toContain(NAME);
    expect(files.get("dataset-1/S02-test.jsonl")).toContain(MARKED);
    expect(files.get("dataset-1/study-positions.jsonl")).toContain(MARKED);
    expect(others.filter((name) => name.includes("predictions/"))).toHaveLength(before.holdings[0].results);
    expect(others.filter((name) => name.includes("adapters/"))).toHaveLength(2);
    expect([...files.values()].join()).not.toMatch(/student0[13]/);
  });

  it("finishes after a crash, and then leaves her name and her record in no table, file or log", async () => {
    const everywhere = [NAME, MARKED, student.id];
    const found = await tracesIn(lab, everywhere);
    const some = (...places: (string | RegExp)[]): unknown =>
      expect.arrayContaining(places.map((place) => expect.stringMatching(place)));
    expect(found[NAME]).toEqual(
      some(/^files/, /^database/, "table students", "table datasets", "table files", "table experiments"),
    );
    expect(found[NAME]).toEqual(some("table labels", "table tracked_runs", "table tracked_batches"));
    expect(found[MARKED]).toEqual(some(/^files/, /^database/, "table cached_replies", "table study_positions"));
    expect(found[student.id]).toEqual(some("table adapters", "table student_results", "table jobs"));

    await restart();
    const erasureId = await begin(lab.lead, person);
    expect((await lab.lead.query(`{ erasure(id: "${erasureId}") { completedAt } }`)).erasure.completedAt).toBeNull();
    await lab.kill("SIGKILL");
    await restart();
    receipt = await receiptOf(lab.lead, erasureId);
    expect(receipt).toMatchObject({ uploads: 3, holdings: before.holdings });
    for (const experiment of [id, reusing]) expect(await settled(lab.lead, experiment)).toBe("SUCCEEDED");
    expect(await tracesIn(lab, everywhere)).toEqual({ [NAME]: [], [MARKED]: [], [student.id]: [] });
    const logged = output.join("") + lab.stderr;
    expect(logged).toContain('"kind":"ERASE","status":"SUCCEEDED"');
    expect(logged).not.toMatch(/^(?!\{"level":"info").+/m);
    for (const text of [...everywhere, ".pgn"]) expect(logged.toLowerCase()).not.toContain(text.toLowerCase());
    await restart();
  });

  it("has recomputed and marked the results, and lent her to nobody", async () => {
    const runs = await runsOf(lab.lead, id);
    for (const [name, { caveat, metrics, results }] of Object.entries(runs)) {
      expect(caveat).toContain("Recomputed without a student");
      expect(results.map(({ student }: Json) => student.pseudonym)).toEqual(["S01", "S03"]);
      expect(metrics.fidelity).toEqual({ n: 2, mean: expect.closeTo((results[0].fidelity + results[1].fidelity) / 2) });
      if (name !== "wrong-student") expect(results).toEqual(before.runs[name].results.toSpliced(1, 1));
    }
    expect((await jobsOf(lab.lead, id))["Evaluate wrong-student"].attempt).toBe(2);
    const dataset = await imported(lab.lead, datasetId, DATASET);
    expect(dataset).toMatchObject({ studentCount: 2, erasedPeople: 1 });
    for (const hash of ["contentHash", "testHash"]) expect(dataset[hash]).not.toBe(before.dataset[hash]);
    expect((await readExperiment(lab.lead, id, "name comparison { verdict }")).name).toBe("Is erased-1 predictable?");
    expect(await rater.next()).toBeNull();
    await lab.lead.query(`mutation { closeStudy(id: "${studyId}") { id } }`);
    await readStudy(lab.lead, studyId, "results { __typename }");
    expect((await command("receipts")).stdout).toMatch(/Complete at[\s\S]*Known as S02[\s\S]*Backups[\s\S]*opponents/);
  });

  it("keeps her out of later imports until a lead lifts that", async () => {
    const input = { uploadIds: [await lab.lead.upload("again.pgn", pgn)] };
    expect(await lab.lead.refusal(IMPORT, { input: { ...input, studentNames: [NAME] } })).toMatchObject({
      message: expect.stringContaining("has been erased"),
    });
    const again = (await lab.lead.query(IMPORT, { input: { ...input, studentCount: 3 } })).importDataset.id;
    const { report } = await imported(lab.lead, again, "report { notes }");
    expect(report.notes.at(-1)).toContain("1 person who was erased is in the files");
    await vi.waitFor(() => expect(filesWith(join(lab.dataDir, "files"), [NAME])[NAME]).toEqual([]), PATIENTLY);
    expect((await preview(lab.lead, person)).holdings).toEqual([]);

    await lab.lead.query(`mutation { liftErasure(id: "${receipt.id}") { id } }`);
    await imported(lab.lead, await importText(lab.lead, "back.pgn", pgn, { studentNames: [NAME] }));
    expect((await command("erase", NAME, "--domain", "chess")).stdout).toMatch(/Known as S01[\s\S]*Add --yes/);
  });

  it("withdraws what learned from someone in the pool, stops what is learning, and retrains in one step", async () => {
    const { lead } = lab;
    const FIELDS = "pool { singleTurn } testHash awaitingRetraining { name }";
    const whole = await imported(lead, datasetId, FIELDS);
    const busy = await launch(lead, datasetId, "endless");
    await vi.waitFor(async () => expect((await jobsOf(lead, busy))["Train pooled"].status).toBe("RUNNING"), PATIENTLY);
    await vi.waitFor(
      async () => expect((await jobsOf(lead, busy))["Train pooled"].phase).not.toBe("Starting"),
      PATIENTLY,
    );

    const { holdings } = await erase(lead, { name: "pool01", domain: "CHESS" });
    await vi.waitFor(async () => expect((await jobsOf(lead, busy))["Train pooled"].attempt).toBe(2), PATIENTLY);
    await lead.query(`mutation { deleteExperiment(id: "${busy}") }`);
    expect(holdings).toHaveLength(3);
    expect(holdings[0]).toMatchObject({
      pseudonyms: [],
      withdrawnJobs: expect.arrayContaining(["Train pooled", "Train students"]),
    });
    const smaller = await imported(lead, datasetId, FIELDS);
    expect(holdings[0].poolAnswers).toBeGreaterThan(0);
    expect(smaller).toMatchObject({
      testHash: whole.testHash,
      pool: { singleTurn: whole.pool.singleTurn - holdings[0].poolAnswers },
    });
    const adapters = async (): Promise<number> => (await lead.query("{ adapters { totalCount } }")).adapters.totalCount;
    expect(await adapters()).toBe(0);
    const outdated = await runsOf(lead, id);
    expect(outdated.studentsim.caveat).toContain("Retrain");
    expect(outdated.ours.caveat).not.toContain("Retrain");
    await readExperiment(lead, id, "comparison { verdict } runs { simulator { adapters { id } } }");

    expect(await command("retrain", datasetId)).toMatchObject({ code: 0 });
    expect(await settled(lead, id)).toBe("SUCCEEDED");
    expect(await adapters()).toBe(8);
    expect(JSON.stringify(await runsOf(lead, id))).not.toContain("Retrain");
    expect((await imported(lead, datasetId, FIELDS)).awaitingRetraining).toEqual([]);
  });
});
