import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { writeJsonLines } from "../../apps/runner/json-lines.ts";
import { storeAdapter } from "../../apps/runner/language-model/adapter-folder.ts";
import { openTorch } from "../../apps/runner/language-model/torch-answerer.ts";
import { runTrainer } from "../../apps/runner/language-model/trainer-process.ts";
import { trainStudents } from "../../apps/runner/language-model/training.ts";
import type { ChatMessage } from "../../core/chat.ts";
import type { EssayRecord } from "../../core/domains/l2/problem.ts";
import type { Question } from "../../core/language-models/question.ts";
import type { ModelRecipe } from "../../core/language-models/recipe.ts";
import { PAPER_RECIPES } from "../../seeds/model-recipes.ts";
import { temporaryFolder } from "../support/lab.ts";
import { MemoryContext } from "../support/memory-context.ts";
import { describeWith } from "../support/prerequisites.ts";
import { writeTinyModels } from "../support/tiny-models.ts";

const WORDS = ["cats", "long rivers", "my old school by the sea", "tea"];
/** They share beginnings as real prompts do, and some are the start of others. */
const CHATS = WORDS.flatMap((word): ChatMessage[][] => {
  const first: ChatMessage = { role: "user", content: `A profile that all share. Write about ${word}.` };
  return [
    [first],
    [first, { role: "assistant", content: "It are good." }, { role: "user", content: `Again: ${word}` }],
  ];
});
const QUESTIONS = [...CHATS, CHATS[0]].flatMap((messages): Question[] => [
  { messages, maxTokens: 12, repetitionPenalty: 1 },
  { messages, maxTokens: 9, repetitionPenalty: 1.5 },
  { messages, maxTokens: 1, repetitionPenalty: 1, choices: ["A", "B", "C", "D"] },
]);

describeWith("the trainer's Python", "the trainer", (python) => {
  const folder = temporaryFolder();
  const [baseModel, parent] = [join(folder, "qwen3"), join(folder, "qwen3-everywhere")];
  const recipe: ModelRecipe = { ...PAPER_RECIPES.l2, baseModel, perDeviceBatch: 3, schedule: "constant_with_warmup" };
  let reference: Awaited<ReturnType<typeof writeTinyModels>>;

  beforeAll(async () => {
    reference = await writeTinyModels(python, folder, QUESTIONS, WORDS);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  it("answers a batch as `generate` answers each question alone, for one adapter after another", async () => {
    const context = new MemoryContext();
    const answerer = await openTorch(baseModel, context);
    for (const name of ["everywhere", "stabilised", "none"]) {
      const adapter = name === "none" ? null : await storeAdapter(context, `${baseModel}-${name}`);
      expect(await answerer.answer(adapter, QUESTIONS, async () => {}), name).toEqual(reference.qwen3.answers[name]);
    }
    await answerer.close();
    expect(reference.qwen3.answers.everywhere).not.toEqual(reference.qwen3.answers.none);
  });

  it("takes the steps of a plain loop with the loss on the answer, when two processes share each batch", async () => {
    const examples = join(folder, "examples.jsonl");
    const rows = CHATS.map((messages, index) =>
      JSON.stringify({ messages: [...messages, { role: "assistant", content: WORDS[index % 3] }] }),
    );
    writeFileSync(examples, rows.join("\n"));
    const settings = { ...recipe, epochs: 4, batchSize: CHATS.length, learningRate: 0.01 };
    const runs = [{ examples, output: join(folder, "run"), seed: 1, warmupSteps: 0, checkpoint: null }];
    const losses: number[] = [];
    type Step = { event: string; curves?: { loss: number } };
    const request = { settings, processes: 2, parent, runs };
    for await (const { curves } of runTrainer<Step>(new MemoryContext(), "train", request, { processes: 2 })) {
      if (curves) losses.push(curves.loss);
    }
    const plain = await promisify(execFile)(python, [
      "test/support/plain_lora.py",
      baseModel,
      parent,
      examples,
      "4",
      "0.01",
    ]);
    expect(losses).toEqual(JSON.parse(plain.stdout).map((loss: number) => expect.closeTo(loss, 3)));
    expect(losses[3]).toBeLessThan(losses[0] - 0.5);
  });

  it("trains the others when one student fails, and resumes to the very same weights", async () => {
    const context = new MemoryContext();
    const student = async (pseudonym: string, repeats: number) => {
      const records = WORDS.map(
        (topic): EssayRecord => ({
          id: topic,
          kind: "single",
          problem: { topic, level: null },
          answer: `${topic} `.repeat(repeats),
        }),
      );
      return { id: pseudonym, pseudonym, train: (await writeJsonLines(context, records)).file };
    };
    const students = [await student("wordy", 2000), await student("first", 1), await student("last", 2)];
    const settings = {
      maxTokens: 1000,
      studentBatchSize: 2,
      studentWarmup: 2,
      studentLearningRate: 0.01,
      checkpointSteps: 3,
    };
    const pooled = await storeAdapter(context, parent);
    const input = {
      domain: "l2",
      pooled,
      students,
      seed: 1,
      recipe: { ...recipe, ...settings, schedule: "cosine" },
    } as const;

    const states: object[] = [];
    context.saveCheckpoint = async (state) => void states.push(structuredClone(state));
    const { adapters } = await trainStudents(input, context);
    expect(adapters).toMatchObject(
      ["first", "last"].map((studentId) => ({ studentId, records: 4, steps: 6, gpuHours: 0 })),
    );
    expect(context.logs).toContainEqual(
      expect.stringMatching(/^wordy has no adapter.*fits in the recipe's 1000 tokens/),
    );

    // As it stood halfway through the last student, who now has a trainer that has seen no other.
    context.lastCheckpoint = async <State>() => states[2] as State;
    context.points.length = 0;
    const resumed = await trainStudents({ ...input, students: [students[1], ...students.slice(1)] }, context);
    const hashes = (trained: typeof adapters): string[] => trained.map(({ weights }) => weights.sha256);
    expect(hashes(resumed.adapters).slice(1)).toEqual(hashes(adapters));
    expect(context.points.filter(({ name }) => name === "loss")).toHaveLength(6 + 3);
  });
});
