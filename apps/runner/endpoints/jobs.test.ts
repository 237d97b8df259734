import { afterEach, beforeEach, expect, it } from "vitest";
import type { MathRecord } from "../../../core/domains/math/problem.ts";
import type { RewritePlan } from "../../../core/endpoints/rewriting.ts";
import type { EvaluateResult } from "../../../core/jobs/evaluation.ts";
import type { ImportResult } from "../../../core/jobs/import.ts";
import { contextAt } from "../../../test/support/endpoint-context.ts";
import type { MemoryContext } from "../../../test/support/memory-context.ts";
import { MockOpenAI } from "../../../test/support/mock-openai.ts";
import { importDataset } from "../datasets/import-job.ts";
import { writeDataset } from "../datasets/write-dataset.ts";
import { evaluate } from "../evaluation/evaluate.ts";
import { readJsonLines } from "../json-lines.ts";

const OPTIONS = ["36", "9"].map((text, index) => ({ letter: "AB"[index], text }));
const SETTINGS = { domain: "math", options: { seed: 1 } } as const;
const SOCRATIC = { key: "socratic", description: "Asks questions.", statesAnswer: false };

const problemOf = (id: string): MathRecord["problem"] => ({
  item: id,
  skills: [],
  question: `Question ${id}`,
  options: OPTIONS,
  key: "B",
});
const single = (id: string, answer: string): MathRecord => ({ id, kind: "single", problem: problemOf(id), answer });
const guided = (id: string, mode = "socratic"): MathRecord => ({
  id,
  kind: "guided",
  problem: problemOf(id),
  wrongAnswer: "A",
  mode,
  guidance: `Hint for ${id}`,
  statesAnswer: false,
  correction: "B",
});

let mock: MockOpenAI;
let context: MemoryContext;
let dataset: ImportResult;

beforeEach(async () => {
  mock = await MockOpenAI.start();
  context = contextAt(mock);
  const test = [single("right", "B"), single("wrong", "A"), single("taboo", "B"), guided("one"), guided("two")];
  const students = [
    { name: "Grace", rating: null, train: [single("earlier", "A"), guided("odd", "unheard_of")], test },
  ];
  const pool = [single("pooled", "A"), ...Array.from({ length: 10 }, (_, index) => guided(`pooled ${index}`))];
  const reading = { format: "test", read: 1, students: 1, skipped: [] };
  const report = { ...reading, trainRecords: 2, testRecords: 5, guidanceSources: [], notes: [] };
  dataset = await writeDataset({ report, pool, students, size: 18 }, SETTINGS, context);
});
afterEach(() => mock.stop());

async function rolePlay(controls: boolean): Promise<EvaluateResult["students"][number]["scores"]> {
  const [{ name, train, test }] = dataset.students;
  const files = { train: train.file, test: test.file, adapter: null, predictions: null };
  const students = [{ id: "1", pseudonym: "S01", outsideName: name, ...files }];
  const simulator = { kind: "prompted", endpoint: "mock", controls } as const;
  const result = await evaluate({ domain: "math", protocol: "lab-v1", seed: 1, simulator, students }, context);
  return result.students[0].scores;
}

function rewrite(plan: Partial<RewritePlan>): Promise<ImportResult> {
  const { report, pool, students } = dataset;
  const usual = { modes: [SOCRATIC], dealsModes: false, poolRecords: 4 };
  return importDataset(
    { ...SETTINGS, source: { kind: "rewritten", report, pool, students, ...usual, ...plan } },
    context,
  );
}

it("counts a refusal as missing, and not as a wrong answer", async () => {
  mock.behave = ({ last }) => (last.includes("Question taboo") ? { content: null, refusal: "No." } : "B");
  const scores = await rolePlay(false);
  expect(scores).toMatchObject({ singleTurnRecords: 2, missingAnswers: 1, fidelity: 0.5, responsiveness: 1 });
  expect(scores).toMatchObject({ noGuidance: null, shuffledGuidance: null });
  expect(mock.received).toHaveLength(5);
});

it("tells the model of the student's training records, and not of their name", async () => {
  await rolePlay(false);
  for (const { body } of mock.received) expect(body.messages[1].content).toContain("Question earlier");
  expect(JSON.stringify(mock.received)).not.toContain("Grace");
});

it("pays for the controls only when they are asked for", async () => {
  mock.behave = ({ body, last }) =>
    last.includes(`Hint for ${/Question (one|two)/.exec(body.messages[1].content)?.[1]}`) ? "B" : "A";
  await rolePlay(false);
  expect(await rolePlay(true)).toMatchObject({ responsiveness: 1, noGuidance: 0, shuffledGuidance: 0 });
  expect(mock.received).toHaveLength(5 + 2 * 2);
});

it("rewrites guidance, and reports what was dropped and what gives the answer away", async () => {
  mock.behave = ({ last }) => {
    if (last.includes("Question two")) return { content: "", finishReason: "content_filter" };
    return last.includes("Question one") ? "<think>Hm.</think> Is it not 9?" : "Did you halve, or double?";
  };
  const { pool, students, report } = await rewrite({});
  expect(await readJsonLines(context, students[0].test.file)).toEqual([
    single("right", "B"),
    single("wrong", "A"),
    single("taboo", "B"),
    { ...guided("one"), guidance: "Is it not 9?", statesAnswer: true },
  ]);
  expect(pool).toMatchObject({ singleTurn: 1, guided: 4 });
  expect(report.notes).toEqual([
    "The guidance is model-written, by gpt-4o, for 5 records. Nobody has checked it.",
    "In 1 of them it states the answer, against its mode. They count as stating it.",
    "The pool keeps 4 of its 10 guided records.",
    expect.stringMatching(/no guidance mode .*: 1\.$/),
    expect.stringMatching(/content filter .*: 1\.$/),
  ]);
  expect(JSON.stringify(mock.received)).not.toContain("Hint for");
});

it("deals records among the modes asked for, and gives the same dataset again for nothing", async () => {
  mock.behave = ({ last }) => (last.includes("Tells a story.") ? "Once upon a time." : "Why?");
  const plan = {
    modes: [SOCRATIC, { key: "story", description: "Tells a story.", statesAnswer: false }],
    dealsModes: true,
  };
  const { students, contentHash } = await rewrite(plan);
  expect((await readJsonLines(context, students[0].test.file)).slice(3)).toMatchObject([
    { mode: "story", guidance: "Once upon a time." },
    { mode: "socratic", guidance: "Why?" },
  ]);
  expect((await rewrite(plan)).contentHash).toBe(contentHash);
  expect(mock.received).toHaveLength(7);
});

it("keeps no guidance that was cut off", async () => {
  mock.behave = () => "And another thing. ".repeat(2000);
  await expect(rewrite({})).rejects.toThrow(/No guidance was written.*ran out of tokens/);
});
