import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Chess } from "chess.js";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { syntheticAnswerTable } from "../support/answer-table.ts";
import type { Api, Json } from "../support/api.ts";
import { asJsonLines, syntheticEssays } from "../support/essays.ts";
import { importText, launch, launchUntrained, readExperiment, readOne, settled } from "../support/experiments.ts";
import { TestLab, temporaryFolder } from "../support/lab.ts";
import { MockOpenAI } from "../support/mock-openai.ts";
import { trainedData, trainedExperiment } from "../support/trained-lab.ts";

const REPLY = "{ answer text alternatives { answer probability } }";
const PLAY = `query ($input: PlaygroundInput!) { playground(input: $input) {
  problem { ... on ChessProblem { fen } } answers { simulator { name } unavailable unaided ${REPLY} revised ${REPLY} }
} }`;
const CANCEL = "mutation ($id: ID!) { cancelJob(id: $id) { id } }";

let lab: TestLab;
let viewer: Api;
let experiment: { id: string; datasetId: string };
let studentId: string;
let models: MockOpenAI;

beforeAll(async () => {
  models = await MockOpenAI.start();
  const free = { kind: "compatible", baseUrl: `${models.url}/v1`, model: "llama" };
  const endpoints = { free, priced: { ...free, prices: { input: 1, output: 1 } } };
  const file = join(temporaryFolder(), "lab.yaml");
  writeFileSync(file, JSON.stringify({ endpoints }));
  lab = await TestLab.start({ data: trainedData, args: ["--config", file, "--slots", "2"] });
  viewer = await lab.as("VIEWER");
  experiment = await trainedExperiment(lab.lead);
  studentId = (await readOne(lab.lead, "dataset", experiment.datasetId, "students { id }")).students[0].id;
});
afterAll(async () => {
  await lab?.stop();
  models.stop();
});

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

  it("says so of a simulator that has not been trained", async () => {
    const id = await launch(lab.lead, experiment.datasetId, "endless");
    await lab.lead.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id });
    const [simulator] = (await readExperiment(viewer, id, "simulators { id }")).simulators;
    expect((await play({ simulatorIds: [simulator.id] })).answers[0].unavailable).toContain("not been trained");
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
    const [student] = (await readOne(lab.lead, "dataset", datasetId, "students { id }")).students;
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
    const [{ id: studentId }] = (await readOne(lab.lead, "dataset", datasetId, "students { id }")).students;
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
