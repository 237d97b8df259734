import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Chess } from "chess.js";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { syntheticAnswerTable } from "../support/answer-table.ts";
import type { Api, Json } from "../support/api.ts";
import { asJsonLines, syntheticEssays } from "../support/essays.ts";
import { importText, launchUntrained, readExperiment, settled, smallPgn } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { MockLichess } from "../support/mock-lichess.ts";
import { MockOpenAI } from "../support/mock-openai.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const REPLY = "{ answer text alternatives { answer probability } }";
const PLAY = `query ($input: PlaygroundInput!) { playground(input: $input) {
  problem { ... on ChessProblem { fen } } answers { simulator { name } unavailable unaided ${REPLY} revised ${REPLY} }
} }`;
const ADD = "mutation ($id: ID!, $uploadIds: [ID!]!) { addToDataset(id: $id, uploadIds: $uploadIds) { id } }";
const IMPORT =
  "mutation ($input: ImportFromLichessInput!) { dataset: importFromLichess(input: $input) { id fetchJob { id } } }";
const FETCH =
  "mutation ($id: ID!, $usernames: [String!]) { job: fetchNewGames(datasetId: $id, usernames: $usernames) { id } }";
const CANCEL = "mutation ($id: ID!) { cancelJob(id: $id) { id } }";
const PATIENCE = { timeout: 120_000, interval: 150 };

let lab: TestLab;
let viewer: Api;
let lichess: MockLichess;
let models: MockOpenAI;
let experiment: { id: string; datasetId: string };
let studentId: string;

beforeAll(async () => {
  [lichess, models] = await Promise.all([MockLichess.start(), MockOpenAI.start()]);
  const free = { kind: "compatible", baseUrl: `${models.url}/v1`, model: "llama" };
  const endpoints = { free, priced: { ...free, prices: { input: 1, output: 1 } } };
  const file = join(temporaryFolder(), "lab.yaml");
  writeFileSync(file, JSON.stringify({ endpoints, lichess: { baseUrl: lichess.url, tokenVariable: "LICHESS_TOKEN" } }));
  lab = await TestLab.start({
    data: trainedData,
    args: ["--config", file, "--slots", "2"],
    env: { LICHESS_TOKEN: "lip_test" },
  });
  viewer = await lab.as("VIEWER");
  experiment = await trainedExperiment(lab.lead);
  studentId = (await read("dataset", experiment.datasetId, "students { id }")).students[0].id;
});
afterAll(async () => {
  await lab?.stop();
  lichess.stop();
  models.stop();
});

const read = async (what: string, id: string, fields: string, api = lab.lead): Promise<Json> =>
  (await api.query(`query ($id: ID!) { it: ${what}(id: $id) { ${fields} } }`, { id })).it;

const play = async (input: object, api = viewer): Promise<Json> =>
  (await api.query(PLAY, { input: { studentId, ...input } })).playground;

/** Resolves to the simulator, whose evaluation is not wanted. */
async function addPrompted(id: string, input: object): Promise<string> {
  const add = `mutation ($id: ID!, $input: AddPromptedSimulatorInput!) {
    run: addPromptedSimulator(experimentId: $id, input: $input) { simulator { id } job { id } }
  }`;
  const { run } = await lab.lead.query(add, { id, input });
  await lab.lead.query(CANCEL, run.job);
  return run.simulator.id;
}

async function ended(what: "job" | "dataset", id: string): Promise<string> {
  const status = async (): Promise<string> => (await read(what, id, "status")).status;
  await expect.poll(status, PATIENCE).not.toMatch(/QUEUED|RUNNING/);
  return status();
}

/** The evaluation's answers are the oracle: a job gave them, in batches and in another process. */
async function expectAnswersOfEvaluation(experimentId: string, student: string): Promise<void> {
  for (const kind of ["SINGLE_TURN", "GUIDED"]) {
    const { testRecords } = await viewer.query(`{
      testRecords(experimentId: "${experimentId}", studentId: "${student}", filter: { kind: ${kind} }, last: 6) {
        nodes { key guidance wrongAnswer answers { simulator answer } }
      }
    }`);
    expect(testRecords.nodes).toHaveLength(6);
    for (const { key, guidance, wrongAnswer, answers } of testRecords.nodes) {
      const played = await play({ studentId: student, record: key, guidance, mistake: wrongAnswer });
      const given = played.answers.map(({ simulator, unaided, revised }: Json) => ({
        simulator: simulator.name,
        answer: (revised ?? unaided).answer,
      }));
      expect(given).toEqual(answers);
    }
  }
}

describe("a student", () => {
  it("has records that can be paged, narrowed and searched, and a profile", async () => {
    const { train, test, outsideName } = await read(
      "student",
      studentId,
      "train { singleTurn } test { guided } outsideName",
    );
    const list = (filter: string): string =>
      `studentRecords(studentId: "${studentId}", first: 3, filter: { ${filter} })`;
    const { own, guided, found, studentProfile } = await viewer.query(`{
      own: ${list("split: TRAIN, kind: SINGLE_TURN")} { totalCount nodes { time } }
      guided: ${list("split: TEST, kind: GUIDED")} { totalCount }
      found: ${list('search: "KNIGHT"')} { nodes { record { guidance } } }
      studentProfile(studentId: "${studentId}")
    }`);
    expect([own.totalCount, own.nodes.length, guided.totalCount]).toEqual([train.singleTurn, 3, test.guided]);
    expect(found.nodes.map(({ record }: Json) => /knight/i.test(record.guidance))).toEqual([true, true, true]);
    expect(own.nodes[0].time).toBeNull();
    expect(studentProfile).toContain("Usual rating");
    expect(studentProfile).not.toContain(outsideName);
  });
});

describe("the playground", () => {
  it("answers chess records as the evaluation did", () => expectAnswersOfEvaluation(experiment.id, studentId));

  it("gives every legal move a probability, and another move after guidance", async () => {
    const game = new Chess();
    game.loadPgn("1. e4 e5 2. Nf3");
    const { problem, answers } = await play({ moves: game.pgn(), guidance: "Think again.", alternatives: 300 });
    expect(problem.fen).toBe(game.fen());
    const [{ unaided, revised }] = answers;
    expect(unaided.alternatives.map(({ answer }: Json) => answer).sort()).toEqual(
      game
        .moves({ verbose: true })
        .map(({ lan }) => lan)
        .sort(),
    );
    expect(unaided.alternatives.reduce((total: number, { probability }: Json) => total + probability, 0)).toBeCloseTo(
      1,
      4,
    );
    expect(unaided.alternatives[0].answer).toBe(unaided.answer);
    expect(revised.answer).not.toBe(unaided.answer);
  });

  it("stays with the only legal move", async () => {
    const { answers } = await play({ fen: "7k/8/8/8/8/8/6q1/7K w - - 0 1", guidance: "Think again." });
    expect(answers[0].revised.alternatives).toEqual([{ answer: "h1g2", probability: 1 }]);
  });

  it.each([
    [{ moves: "1. e4 e4" }, '"e4" is not a legal move'],
    [{ moves: "1. f3 e5 2. g4 Qh4#" }, "game is over"],
    [{ fen: "8/8/8/8/8/8/8/8 w - - 0 1" }, "8/8"],
    [{ mistake: "e5", guidance: "No." }, "no legal move"],
    [{ record: "none" }, "no such record"],
    [{ item: "q1" }, "Give either"],
    [{ simulatorIds: ["none"] }, "No experiment"],
  ])("refuses %j", async (input, message) => {
    expect((await viewer.refusal(PLAY, { input: { studentId, ...input } })).message).toContain(message);
  });

  it("asks a free endpoint for leads alone, and never one that costs money", async () => {
    const simulatorIds = [
      await addPrompted(experiment.id, { endpoint: "free" }),
      await addPrompted(experiment.id, { endpoint: "priced", spendingCap: 1 }),
    ];
    models.behave = ({ last }) => (last.includes("Mind the centre") ? "Not a3 but d4." : "I play a3.");
    const input = { simulatorIds, guidance: "Mind the centre." };
    expect((await play(input)).answers[0].unavailable).toContain("Only leads");
    expect((await play(input, lab.lead)).answers).toMatchObject([
      { unaided: { answer: "a2a3", text: "I play a3." }, revised: { answer: "d2d4" } },
      { unavailable: expect.stringContaining("costs money") },
    ]);
    expect(models.received.filter(({ last }) => last.includes("Mind the centre"))).toHaveLength(1);
  });

  it("answers math records as the evaluation did, and the pool's questions", async () => {
    const datasetId = await importText(lab.lead, "answers.csv", syntheticAnswerTable({ students: 12, questions: 40 }), {
      studentCount: 2,
    });
    const input = { datasetId, settings: { pooledMaxExamples: 500 }, simulators: ["studentsim", "commonest-choice"] };
    const { id } = (
      await lab.lead.query("mutation ($input: LaunchExperimentInput!) { it: launchExperiment(input: $input) { id } }", {
        input,
      })
    ).it;
    expect(await settled(lab.lead, id)).toBe("SUCCEEDED");
    const [student] = (await read("dataset", datasetId, "students { id }")).students;
    await expectAnswersOfEvaluation(id, student.id);
    const { poolQuestions } = await viewer.query(
      `{ poolQuestions(datasetId: "${datasetId}", search: "angles") { totalCount nodes { item } } }`,
    );
    expect(poolQuestions.totalCount).toBe(10);
    const { answers } = await play({ studentId: student.id, ...poolQuestions.nodes[0] });
    expect(answers.map(({ unaided }: Json) => unaided.alternatives.length)).toEqual([4, 0]);
  });

  it("writes on a topic, corrects a marked error, and copies the texts that the evaluation did", async () => {
    const essays = asJsonLines(syntheticEssays({ students: 3, essays: 4, sentences: 6 }));
    const datasetId = await importText(lab.lead, "essays.jsonl", essays);
    const id = await launchUntrained(lab.lead, datasetId);
    expect(await settled(lab.lead, id)).toBe("SUCCEEDED");
    const [{ id: studentId }] = (await read("dataset", datasetId, "students { id }")).students;
    const first = (kind: string): string =>
      `testRecords(experimentId: "${id}", studentId: "${studentId}", filter: { kind: ${kind} }, first: 1)`;
    const { single, guided } = await viewer.query(`{
      single: ${first("SINGLE_TURN")} { nodes { key answers { answer } } }
      guided: ${first("GUIDED")} { nodes { key wrongAnswer } }
    }`);
    const copied = (await play({ studentId, record: single.nodes[0].key })).answers;
    expect(copied.map(({ unaided: { answer } }: Json) => ({ answer }))).toEqual(single.nodes[0].answers);

    const input = { studentId, simulatorIds: [await addPrompted(id, { endpoint: "free" })], guidance: "Who goes?" };
    models.behave = ({ last }) => (last.includes("Who goes?") ? "goes" : "My cat like fish.");
    const chat = (): string[] => models.received.at(-1)?.body.messages.map(({ content }: Json) => content);
    const { answers } = await play({ ...input, topic: "Pets", mistake: "She [go] home." }, lab.lead);
    expect(answers).toMatchObject([{ unaided: { answer: "My cat like fish." }, revised: { answer: "goes" } }]);
    expect(chat().join("|")).toMatch(/Topic: Pets.*\|She go home\.\|Who goes\?.*She \[WRONG: 'go'\] home/s);
    await play({ ...input, record: guided.nodes[0].key }, lab.lead);
    expect(chat().at(-2)).toBe(guided.nodes[0].wrongAnswer);
    expect(await viewer.refusal(PLAY, { input: { ...input, topic: "Pets" } })).toMatchObject({ field: "mistake" });
  });
});

describe("more files", () => {
  const add = async (id: string, text: string): Promise<object> => ({
    id,
    uploadIds: [await lab.lead.upload("more.pgn", text)],
  });

  it("make no version if they hold nothing new", async () => {
    const { datasetId } = experiment;
    expect((await lab.lead.refusal(ADD, await add(datasetId, smallPgn()))).message).toContain("already");
    const { id } = (await lab.lead.query(ADD, await add(datasetId, `${smallPgn()}\n`))).addToDataset;
    expect(await ended("dataset", id)).toBe("FAILED");
    expect((await read("dataset", id, "importJob { error }")).importJob.error).toContain("change no record");
    expect(await readExperiment(viewer, experiment.id, "isStale dataset { versions { version } }")).toEqual({
      isStale: false,
      dataset: { versions: [{ version: 1 }] },
    });
  });

  it("make a version with the same students, and leave the old adapters stale", async () => {
    const later = join(lab.dataDir, "later.pgn");
    writeFileSync(later, smallPgn().replaceAll('"2024.', '"2025.'));
    const added = await cli(["import", later, "--add-to", experiment.datasetId, "--json", "--data-dir", lab.dataDir]);
    expect(added.code, added.stderr).toBe(0);
    const { id } = JSON.parse(added.stdout).dataset;
    const { versions, adapters } = await read(
      "student",
      studentId,
      "adapters { isStale } versions { id pseudonym outsideName }",
    );
    expect(adapters).toEqual([{ isStale: true }]);
    expect(versions).toEqual([versions[0], { ...versions[0], id: expect.not.stringMatching(studentId) }]);
    const theirs = await viewer.query(`{ adapters(filter: { learnerOf: "${versions[1].id}" }) { totalCount } }`);
    expect(theirs.adapters.totalCount).toBe(1);
    expect((await lab.lead.refusal(ADD, await add(experiment.datasetId, "1. e4"))).message).toContain("version 2");

    const fields = "settings seed protocol";
    const { again } = await lab.lead.query(
      `mutation { again: retrainOnLatestVersion(id: "${experiment.id}") { id name isStale dataset { id } ${fields} } }`,
    );
    await lab.lead.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id: again.id });
    expect(again).toMatchObject({
      ...(await readExperiment(viewer, experiment.id, fields)),
      name: "Trained, version 2",
      isStale: false,
      dataset: { id },
    });
    const [{ unavailable }] = (await play({ studentId: versions[1].id })).answers;
    expect(unavailable).toContain("not been trained");
  });
});

describe("Lichess", () => {
  let datasetId: string;
  const command = async (...args: string[]): Promise<Json> => {
    const { code, stdout, stderr } = await cli(["lichess", ...args, "--json", "--data-dir", lab.dataDir]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };

  it("gives players' latest games, whose names only leads see", async () => {
    lichess.played.set("ann", 9).set("bob", 4).set("carol", 5);
    const imported = await command("Ann", "bob", "--max-games", "6");
    datasetId = imported.dataset.id;
    expect(imported).toMatchObject({ read: 10, dataset: { studentCount: 2 } });
    const [{ query, authorization }] = lichess.requests;
    expect([authorization, query.get("evals"), query.get("clocks")]).toEqual(["Bearer lip_test", "true", "true"]);
    const seen = await read(
      "dataset",
      datasetId,
      "name lichessUsernames fetchJob { name phase } report { notes }",
      viewer,
    );
    expect(JSON.stringify(seen)).not.toMatch(/\b(ann|bob)\b/i);
  });

  it("makes a version of new games alone, and keeps the games of a closed account", async () => {
    const fetched = async (usernames?: string[]): Promise<Json> => {
      const { id } = (await lab.lead.query(FETCH, { id: datasetId, usernames })).job;
      await ended("job", id);
      return read("job", id, "status error dataset { versions { version } }");
    };
    expect(await fetched(["nobody"])).toMatchObject({
      status: "FAILED",
      error: expect.stringContaining('no player "nobody"'),
    });
    expect(await fetched()).toMatchObject({ status: "SUCCEEDED", dataset: { versions: [{ version: 1 }] } });

    lichess.played.set("ann", 11).delete("bob");
    const { read: games, dataset } = await command("--update", datasetId, "carol");
    expect([games, dataset.version]).toEqual([10 + 2 + 5, 2]);
    expect((await read("dataset", dataset.id, "students { pseudonym outsideName }")).students).toEqual([
      { pseudonym: "S01", outsideName: "ANN" },
      { pseudonym: "S02", outsideName: "BOB" },
      { pseudonym: "S03", outsideName: "CAROL" },
    ]);
  });

  it("is asked by one job at a time, and by none in the minute after a 429", async () => {
    expect(await lab.lead.refusal(IMPORT, { input: { usernames: ["../account"] } })).toMatchObject({
      field: "usernames",
    });
    lichess.faults = [429];
    const before = lichess.requests.length;
    const start = async (): Promise<{ id: string }> =>
      (await lab.lead.query(IMPORT, { input: { usernames: ["ann"] } })).dataset.fetchJob;
    const [first, second] = [await start(), await start()];
    await expect
      .poll(() => read("job", first.id, "checkpointedAt"), PATIENCE)
      .toEqual({ checkpointedAt: expect.any(String) });
    expect(await read("job", second.id, "status attempt")).toEqual({ status: "QUEUED", attempt: 0 });
    await lab.lead.query(CANCEL, first);
    await expect
      .poll(() => read("job", second.id, "phase"), PATIENCE)
      .toEqual({ phase: expect.stringContaining("An earlier fetch") });
    await lab.lead.query(CANCEL, second);
    expect(lichess.requests.length - before).toBe(1);
  });

  it("forgets the account of someone who is erased, and their name in every version", async () => {
    const mutation = 'mutation { eraseStudent(person: { name: "ann", domain: CHESS }) { id } }';
    const { id } = (await lab.lead.query(mutation)).eraseStudent;
    await expect.poll(() => read("erasure", id, "completedAt"), PATIENCE).toEqual({ completedAt: expect.any(String) });
    const { versions } = await read("dataset", datasetId, "versions { lichessUsernames students { outsideName } }");
    expect(versions.map(({ students }: Json) => students.map(({ outsideName }: Json) => outsideName))).toEqual([
      ["BOB"],
      ["BOB", "CAROL"],
    ]);
    expect(versions[1].lichessUsernames.map((name: string) => name.toLowerCase())).toEqual(["bob", "carol"]);
  });
});
