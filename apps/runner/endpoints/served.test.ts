import { afterEach, beforeEach, expect, it } from "vitest";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import type { MathRecord } from "../../../core/domains/math/problem.ts";
import type { ServedStudent } from "../../../core/endpoints/served.ts";
import { questionFor } from "../../../core/language-models/questions.ts";
import type { Prediction } from "../../../core/records.ts";
import { contextAt } from "../../../test/support/endpoint-context.ts";
import type { MemoryContext } from "../../../test/support/memory-context.ts";
import { MockOpenAI } from "../../../test/support/mock-openai.ts";
import { writeJsonLines } from "../json-lines.ts";
import { openPrompted } from "./prompted-simulator.ts";

const rules = DOMAIN_RULES.math;
const options = ["36", "9", "12"].map((text, index) => ({ letter: "ABC"[index], text }));
const problem = { item: "1", skills: [], question: "What is 18 / 2?", options, key: "B" };
const SINGLE: MathRecord = { id: "single", kind: "single", problem, answer: "A" };
const GUIDED: MathRecord = {
  id: "guided",
  kind: "guided",
  problem,
  wrongAnswer: "A",
  mode: "socratic",
  guidance: "Halve it.",
  statesAnswer: false,
  correction: "B",
};
const SERVED: ServedStudent[] = [
  { id: "1", pseudonym: "S01", weights: "a".repeat(64) },
  { id: "2", pseudonym: "S02", weights: "b".repeat(64) },
];
const VLLM = { kind: "compatible", model: "llama", studentModel: "{student}-{weights}" };

let mock: MockOpenAI;
let context: MemoryContext;

beforeEach(async () => {
  mock = await MockOpenAI.start();
  mock.adapters = { "S01-aaaaaaaa": "llama", "S02-bbbbbbbb": "llama" };
  context = contextAt(mock, VLLM);
});
afterEach(() => mock.stop());

async function examine(id: string, record: MathRecord, served = SERVED): Promise<Prediction[]> {
  const simulate = await openPrompted({ kind: "prompted", endpoint: "mock", controls: false, served }, rules, context);
  const { file } = await writeJsonLines(context, [SINGLE]);
  const student = { id, pseudonym: "", outsideName: "", train: file, test: file, adapter: null, predictions: null };
  return simulate({ student, records: [record], shuffledGuidance: new Map(), progress: async () => {} });
}
const answerOf = async (...asked: Parameters<typeof examine>): Promise<string> => (await examine(...asked))[0].answer;

it("asks a student's own model what our engines are asked, and takes whatever it says", async () => {
  mock.behave = () => "";
  expect(await answerOf("2", GUIDED)).toBe("");
  const { messages, maxTokens } = questionFor(rules, GUIDED, rules.profile([SINGLE]));
  expect(mock.received.map(({ body }) => body)).toEqual([
    {
      model: "S02-bbbbbbbb",
      messages,
      temperature: 0,
      max_tokens: maxTokens,
      repetition_penalty: 1,
      chat_template_kwargs: { enable_thinking: false },
    },
  ]);
});

it("takes the likeliest choice by either spelling, and the text where no choice has a probability", async () => {
  mock.behave = ({ body }) =>
    body.model === "S01-aaaaaaaa"
      ? { content: "The", logprobs: { The: -0.1, Because: -1, A: -3, " C": -2, C: -4, D: -1.5 } }
      : "It is B.";
  expect([await answerOf("1", SINGLE), await answerOf("2", SINGLE)]).toEqual(["C", "It is B."]);
});

it("keeps one model's replies from another, and from the same student's new weights", async () => {
  mock.behave = ({ body }) => body.model;
  mock.adapters["S01-cccccccc"] = "llama";
  const retrained = [{ ...SERVED[0], weights: "c".repeat(64) }];
  const answers = [
    await answerOf("1", GUIDED),
    await answerOf("2", GUIDED),
    await answerOf("1", GUIDED, retrained),
    await answerOf("1", GUIDED),
  ];
  expect(answers).toEqual(["S01-aaaaaaaa", "S02-bbbbbbbb", "S01-cccccccc", "S01-aaaaaaaa"]);
  expect(mock.received).toHaveLength(3);
});

it("asks nothing unless every student's model is there, on the right base model", async () => {
  mock.adapters = { "S01-aaaaaaaa": "llama" };
  await expect(examine("1", GUIDED)).rejects.toThrow("lacks 1 of the 2 students' models: S02-bbbbbbbb.");
  mock.adapters["S02-bbbbbbbb"] = "alpaca";
  await expect(examine("1", GUIDED)).rejects.toThrow("S02-bbbbbbbb is on alpaca, and not on llama");
  expect(mock.received).toEqual([]);
});

it("never has the base model stand in for a student", async () => {
  expect(await examine("untrained", GUIDED)).toEqual([]);
  context = contextAt(mock, { ...VLLM, studentModel: undefined });
  await expect(examine("1", GUIDED)).rejects.toThrow("has lost its studentModel");
  expect(mock.received).toEqual([]);
});

it.each(["one-model", "{student}-{name}"])("refuses the pattern %s", (studentModel) => {
  expect(() => contextAt(mock, { ...VLLM, studentModel })).toThrow("{student}");
});
