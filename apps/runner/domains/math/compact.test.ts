import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, it } from "vitest";
import { AnswerBook } from "../../../../core/domains/math/model/answer-book.ts";
import { batchOf } from "../../../../core/domains/math/model/batch.ts";
import { Evidence } from "../../../../core/domains/math/model/evidence.ts";
import { initialAdapter, initialWeights, optionScorer } from "../../../../core/domains/math/model/network.ts";
import { type Question, questionOf } from "../../../../core/domains/math/model/questions.ts";
import { LETTERS, type MathRecord } from "../../../../core/domains/math/problem.ts";
import type { SimulatorSpec, StudentScores } from "../../../../core/jobs/evaluation.ts";
import { type ImportResult, importOptionsSchema } from "../../../../core/jobs/import.ts";
import type { FileRef } from "../../../../core/jobs/protocol.ts";
import { Random } from "../../../../core/random.ts";
import { MATH_RECIPES } from "../../../../seeds/math-recipes.ts";
import { syntheticAnswerTable, textFile } from "../../../../test/support/answer-table.ts";
import { expectModelGradients, noisy } from "../../../../test/support/gradient-check.ts";
import { MemoryContext } from "../../../../test/support/memory-context.ts";
import { writeDataset } from "../../datasets/write-dataset.ts";
import { evaluate } from "../../evaluation/evaluate.ts";
import { readJsonLines, writeJsonLines } from "../../json-lines.ts";
import { trainPooled, trainStudents } from "./compact.ts";
import { draft } from "./importer.ts";

const context = new MemoryContext();
const recipe = { ...MATH_RECIPES[1].settings, pooledEpochs: 8 };
const job = { domain: "math", recipe, seed: 3 } as const;

interface Files {
  pool: FileRef;
  students: { id: string; train: FileRef; test: FileRef }[];
}

async function train({ pool, students }: Files): Promise<{ pooled: FileRef; adapters: FileRef[] }> {
  const { weights: pooled } = await trainPooled({ ...job, variant: "pooled", pool }, context);
  const { adapters } = await trainStudents({ ...job, pooled, students }, context);
  return { pooled, adapters: adapters.map(({ weights }) => weights) };
}

type Mean = (score: Exclude<keyof StudentScores, "modes">) => number;

async function examine(files: Files, simulator: SimulatorSpec, adapters: FileRef[] = []): Promise<Mean> {
  const students = files.students.map((student, index) => ({
    ...student,
    pseudonym: `s${index}`,
    outsideName: `s${index}`,
    adapter: adapters[index] ?? null,
    predictions: null,
  }));
  const result = await evaluate({ ...job, protocol: "lab-v1", simulator, students }, context);
  return (score) => result.students.reduce((sum, { scores }) => sum + Number(scores[score]), 0) / students.length;
}

let dataset: ImportResult;
let files: Files;
let trained: Awaited<ReturnType<typeof train>>;
let pool: MathRecord[];

beforeAll(async () => {
  const options = importOptionsSchema.parse({ studentCount: 10 });
  const drafted = await draft([textFile("a.csv", syntheticAnswerTable())], options, context);
  dataset = await writeDataset(drafted, { domain: "math", options }, context);
  const students = dataset.students.map(({ train, test }) => ({
    id: randomUUID(),
    train: train.file,
    test: test.file,
  }));
  files = { pool: dataset.pool.file, students };
  trained = await train(files);
  pool = await readJsonLines(context, files.pool);
});

function questionsOf(book: MathRecord[], asked: MathRecord[]): Question[] {
  const answers = new AnswerBook();
  for (const record of book) if (record.kind === "single") answers.add(record);
  const evidence = new Evidence(answers);
  return asked.map((record) => {
    const own = answers.learners.get(String(record.problem.learner)) ?? new Map();
    return questionOf(evidence, record, { shown: own, own });
  });
}

describe("the compact math simulator", () => {
  it("knows its own student better than the key, the pool or another student does", async () => {
    const compact = { kind: "compact", pooled: trained.pooled } as const;
    const own = (await examine(files, compact, trained.adapters))("fidelity");
    for (const other of [
      await examine(files, { kind: "baseline", name: "naive", pool: files.pool }),
      await examine(files, compact),
      await examine(files, compact, trained.adapters.toReversed()),
    ]) {
      expect(own).toBeGreaterThan(other("fidelity") + 0.1);
    }
  });

  it("follows the words of guidance, even another problem's", async () => {
    const mean = await examine(files, { kind: "compact", pooled: trained.pooled }, trained.adapters);
    expect(mean("answerStated")).toBeGreaterThan(0.97);
    expect(mean("shuffledGuidance")).toBeLessThan(mean("noGuidance") - 0.1);
    expect(mean("missingAnswers")).toBe(0);
  });

  it("gives the same weights for the same seed", async () => {
    const again = await train(files);
    const hashes = ({ pooled, adapters }: typeof trained): string[] =>
      [pooled, ...adapters].map(({ sha256 }) => sha256);
    expect(hashes(again)).toEqual(hashes(trained));
  });

  it("is told nothing of an answer by the pool's copy of it", () => {
    const [record, ...rest] = pool;
    const [first, ...others] = [..."ABCD"].map((answer) => {
      const changed = { ...record, kind: "single" as const, answer };
      return questionsOf([changed, ...rest], [changed])[0].facts ?? [];
    });
    for (const facts of others)
      expect(Math.max(...[...facts].map((fact, at) => Math.abs(fact - first[at])))).toBeLessThan(1e-4);
  });

  it("shows a second try nothing of the key", () => {
    const record = pool.find(({ kind }) => kind === "guided") as MathRecord;
    const [withKey, without] = questionsOf(pool, [record, { ...record, problem: { ...record.problem, key: null } }]);
    expect(withKey).toEqual(without);
  });

  it("learns from conversations with no key, whose options are lettered anew each time", async () => {
    const random = new Random(1);
    function asConversation(record: MathRecord): MathRecord {
      const { item, skills, learner } = record.problem;
      const order = random.shuffle([..."ABCD"]);
      const options = order.map((was, place) => ({ letter: LETTERS[place], text: `${was.charCodeAt(0)} cm` }));
      const now = (was: string): string => LETTERS[order.indexOf(was)];
      const common = {
        prompt: `Student profile:\n  Student: s${learner}\n`,
        problem: { item, skills, question: item, options, key: null },
      };
      if (record.kind === "single") return { ...record, ...common, answer: now(record.answer) };
      const guidance = `It is ${record.correction.charCodeAt(0)} cm.`;
      return {
        ...record,
        ...common,
        guidance,
        wrongAnswer: now(record.wrongAnswer),
        correction: now(record.correction),
      };
    }
    const convert = async (file: FileRef): Promise<FileRef> =>
      (await writeJsonLines(context, (await readJsonLines<MathRecord>(context, file)).map(asConversation))).file;
    const converted: Files = { pool: await convert(files.pool), students: [] };
    for (const { id, train, test } of files.students)
      converted.students.push({ id, train: await convert(train), test: await convert(test) });

    const { pooled, adapters } = await train(converted);
    const mean = await examine(converted, { kind: "compact", pooled }, adapters);
    expect(mean("fidelity")).toBeGreaterThan(0.5);
    expect(mean("responsiveness")).toBeGreaterThan(0.97);
  });

  it("has the gradients of every matrix, table and adapter factor that finite differences give", async () => {
    const random = new Random(5);
    const { matrices, tables } = initialWeights({ embeddingWidth: 4, hiddenWidth: 8 }, random);
    const weights = { matrices, tables: noisy(tables, random) };
    const model = optionScorer(weights, noisy(initialAdapter(weights, 2, random), random));
    await expectModelGradients(model, batchOf(questionsOf(pool, pool.slice(0, 8))));
  });
});
