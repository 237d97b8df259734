import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { START_FEN } from "../../../../../core/chess/fen.ts";
import { decodeAdapter } from "../../../../../core/domains/chess/model/files.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import type { EvaluateResult, SimulatorSpec, StudentScores } from "../../../../../core/jobs/evaluation.ts";
import { evaluateResultSchema } from "../../../../../core/jobs/evaluation.ts";
import type { ImportResult } from "../../../../../core/jobs/import.ts";
import type { FileRef } from "../../../../../core/jobs/protocol.ts";
import { type Trained, type TrainPooledInput, trainStudentsResultSchema } from "../../../../../core/jobs/training.ts";
import { stageOneSettings } from "../../../../../core/network/recipe.ts";
import type { Prediction } from "../../../../../core/records.ts";
import { Priors } from "../../../../../runtime/priors.ts";
import { CHESS_RECIPES } from "../../../../../seeds/chess-recipes.ts";
import { syntheticPgn } from "../../../../../seeds/demo-cohort.ts";
import { MemoryContext } from "../../../../../test/support/memory-context.ts";
import { tinyPrior } from "../../../../../test/support/tiny-prior.ts";
import { importDataset } from "../../../datasets/import-job.ts";
import { evaluate } from "../../../evaluation/evaluate.ts";
import { readJsonLines, writeJsonLines } from "../../../json-lines.ts";
import { trainPooled } from "./train-pooled.ts";
import { trainStudents } from "./train-students.ts";

const context = new MemoryContext();
const recipe: ChessRecipe = {
  ...CHESS_RECIPES[1].settings,
  candidates: 6,
  pooledMaxExamples: 4000,
  pooledBatchSize: 32,
  adapterMaxExamples: 300,
};
const brief: ChessRecipe = { ...recipe, pooledMaxExamples: 64 };
const seed = 7;

async function store(records: ChessRecord[]): Promise<FileRef> {
  return (await writeJsonLines(context, records)).file;
}

async function stageOne(pool: FileRef, changes: Partial<TrainPooledInput> = {}): Promise<FileRef> {
  return (await trainPooled({ domain: "chess", variant: "pooled", pool, recipe, seed, ...changes }, context)).weights;
}

async function stageTwo(pooled: FileRef, files: FileRef[], settings = recipe): Promise<FileRef[]> {
  const students = files.map((train) => ({ id: randomUUID(), train }));
  const result = await trainStudents({ domain: "chess", pooled, students, recipe: settings, seed }, context);
  return trainStudentsResultSchema.parse(result).adapters.map(({ weights }) => weights);
}

async function answer(
  pooled: FileRef | SimulatorSpec,
  tests: FileRef[],
  adapters: FileRef[] = [],
): Promise<EvaluateResult["students"]> {
  const students = tests.map((test, index) => ({
    id: randomUUID(),
    pseudonym: "",
    outsideName: "",
    test,
    train: test,
    predictions: null,
    adapter: adapters[index] ?? null,
  }));
  const input = {
    domain: "chess",
    protocol: "lab-v1",
    simulator: "kind" in pooled ? pooled : ({ kind: "compact", pooled } as const),
    students,
    seed,
  } as const;
  return evaluateResultSchema.parse(await evaluate(input, context)).students;
}

function mean(
  students: EvaluateResult["students"],
  metric: Exclude<keyof StudentScores, "modes" | "breakdown">,
): number {
  return students.reduce((total, { scores }) => total + (scores[metric] ?? Number.NaN), 0) / students.length;
}

describe("on a synthetic cohort", () => {
  let dataset: ImportResult;
  let pooled: FileRef;
  let adapters: FileRef[];
  let tests: FileRef[];
  let own: EvaluateResult["students"];

  beforeAll(async () => {
    const file = await context.write(Buffer.from(syntheticPgn({ students: 2, gamesPerStudent: 24, poolGames: 40 })));
    const options = { seed, studentCount: 2, testRecords: 100 };
    vi.stubEnv("STUDENTSIM_ENGINE", "off");
    dataset = await importDataset(
      { domain: "chess", source: { kind: "files", files: [{ name: "games.pgn", file }] }, options },
      context,
    );
    tests = dataset.students.map(({ test }) => test.file);
    pooled = await stageOne(dataset.pool.file);
    adapters = await stageTwo(
      pooled,
      dataset.students.map(({ train }) => train.file),
    );
    own = await answer(pooled, tests, adapters);
  });

  async function rewritten(change: (record: ChessRecord) => ChessRecord): Promise<FileRef> {
    return store((await readJsonLines<ChessRecord>(context, tests[0])).map(change));
  }

  it("draws a falling loss and validation curves", () => {
    const losses = context.points.filter(({ name }) => name === "loss").map(({ value }) => value);
    expect(losses.at(-1)).toBeLessThan(losses[0] / 2);
    const curves = ["learning rate", "validation fidelity", "validation responsiveness", "final loss by student"];
    expect(context.points.map(({ name }) => name)).toEqual(expect.arrayContaining(curves));
  });

  it("imitates a student better with their own adapter than with none or another's", async () => {
    const swapped = await answer(pooled, tests, [...adapters.slice(1), adapters[0]]);
    expect(mean(own, "fidelity")).toBeGreaterThan(mean(await answer(pooled, tests), "fidelity") + 0.03);
    expect(mean(own, "fidelity")).toBeGreaterThan(mean(swapped, "fidelity") + 0.03);
  });

  it("follows guidance, and gains nothing from guidance about another position", () => {
    expect(mean(own, "answerWithheld")).toBeGreaterThan(mean(own, "noGuidance") + 0.15);
    expect(mean(own, "shuffledGuidance")).toBeLessThanOrEqual(mean(own, "noGuidance"));
  });

  it("answers the same whatever a record's target, mode and labels say", async () => {
    const blinded = await rewritten((record) =>
      record.kind === "single"
        ? { ...record, answer: "a1a1" }
        : { ...record, correction: "a1a1", mode: "other", statesAnswer: !record.statesAnswer },
    );
    const [{ predictions, scores }] = await answer(pooled, [blinded], adapters);
    const rawAnswers = async (file: FileRef): Promise<object[]> =>
      (await readJsonLines<Prediction>(context, file)).map((each) => [
        each.answer,
        each.withoutGuidance,
        each.withShuffledGuidance,
      ]);
    expect(await rawAnswers(predictions)).toEqual(await rawAnswers(own[0].predictions));
    expect(scores).toMatchObject({ fidelity: 0, responsiveness: 0 });
  });

  it("trains a naive baseline that neither the student nor the guidance can sway", async () => {
    const naive = await stageOne(dataset.pool.file, { variant: "naive", recipe: brief });
    const other = await rewritten((record) => ({ ...record, problem: { ...record.problem, rating: 2800 } }));
    const [plain, swayed] = await answer(naive, [tests[0], other]);
    expect(swayed.predictions.sha256).toBe(plain.predictions.sha256);
    const guided = (await readJsonLines<Prediction>(context, plain.predictions)).filter((one) => one.withoutGuidance);
    expect(guided).toHaveLength(dataset.students[0].test.guided);
    for (const one of guided) expect([one.withoutGuidance, one.withShuffledGuidance]).toEqual([one.answer, one.answer]);
  });

  it("writes the same bytes for the same seed, and others for another", async () => {
    const train = (changes: Partial<TrainPooledInput>): Promise<FileRef> =>
      stageOne(dataset.students[0].train.file, { recipe: brief, ...changes });
    const { sha256 } = await train({});
    expect((await train({})).sha256).toBe(sha256);
    expect((await train({ seed: seed + 1 })).sha256).not.toBe(sha256);
    expect((await stageTwo(pooled, [dataset.students[0].train.file]))[0].sha256).toBe(adapters[0].sha256);
  });

  it("learns to lean on a prior that knows the players, in both stages", async () => {
    const network = tinyPrior(1);
    const oracle = await Priors.open([{ rating: 1500, network }]);
    async function playedByPrior(file: FileRef): Promise<FileRef> {
      const records = (await readJsonLines<ChessRecord>(context, file)).filter((record) => record.kind === "single");
      const choices = await oracle.choose(records.map(({ problem }) => problem));
      return store(records.map((record, index) => ({ ...record, answer: choices[index].best })));
    }
    const [pool, test] = [await playedByPrior(dataset.students[0].train.file), await playedByPrior(tests[1])];
    const priors = [{ rating: 1500, network: await context.write(network) }];
    const [alone] = await answer({ kind: "prior", priors }, [test]);
    expect(alone.scores).toMatchObject({ fidelity: 1, topThree: 1 });

    const advised = await stageOne(pool, { recipe: brief, priors });
    const unadvised = mean(await answer(await stageOne(pool, { recipe: brief }), [test]), "fidelity");
    expect(mean(await answer(advised, [test], await stageTwo(advised, [pool])), "fidelity")).toBeGreaterThan(
      unadvised + 0.2,
    );
  });

  it("repeats one player for as many steps as the whole pool gets, on stage 1's settings alone", async () => {
    const fixed = { ...brief, pooledEpochs: 10_000, guidedShare: 0 };
    const train = (settings: object): Promise<Trained> =>
      trainPooled(
        { domain: "chess", variant: "pooled", pool: dataset.pool.file, recipe: settings as ChessRecipe, seed },
        context,
      );
    const [all, one] = [await train(fixed), await train({ ...fixed, poolPlayers: 1 })];
    expect(one.steps).toBe(all.steps);
    expect(one.records).toBeLessThan(all.records / 3);
    const trimmed = await train(stageOneSettings(fixed, { guidance: true, priors: false }));
    expect(trimmed.weights.sha256).toBe(all.weights.sha256);
  });

  it("limits a student to their latest moves, and gives the history alone at a learning rate of 0", async () => {
    const { file } = dataset.students[0].train;
    const records = await readJsonLines<ChessRecord>(context, file);
    const from = records.indexOf(records.filter(({ kind }) => kind === "single").at(-40) as ChessRecord);
    const [limited] = await stageTwo(pooled, [file], { ...recipe, studentRecords: 40 });
    expect(limited.sha256).toBe((await stageTwo(pooled, [await store(records.slice(from))]))[0].sha256);

    const [still] = await stageTwo(pooled, [file], { ...recipe, adapterLearningRate: 0, adapterMaxExamples: 64 });
    const { factors, history } = decodeAdapter(await buffer(context.read(still)));
    expect(new Set(factors["hidden.up"].data)).toEqual(new Set([0]));
    expect(history.keys.length).toBeGreaterThan(0);
  });

  it("keeps top-3, log-likelihood and the breakdown when stored answers are scored again", async () => {
    const [{ predictions, scores }] = own;
    const student = {
      id: randomUUID(),
      pseudonym: "",
      outsideName: "",
      test: tests[0],
      train: tests[0],
      adapter: null,
    };
    const again = await evaluate(
      {
        domain: "chess",
        protocol: "lab-v1",
        simulator: { kind: "stored" },
        students: [{ ...student, predictions }],
        seed,
      },
      context,
    );
    expect(again.students[0].scores).toEqual(scores);
    expect(scores.topThree).toBeGreaterThan(scores.fidelity ?? 1);
    const moves = (...parts: string[]): number =>
      scores.breakdown.reduce((total, { part, records }) => total + (parts.includes(part) ? records : 0), 0);
    expect([moves("opening", "later"), moves("erred", "sound", "unanalysed")]).toEqual(
      Array(2).fill(scores.singleTurnRecords),
    );
    expect(moves("erred")).toBeGreaterThanOrEqual(scores.guidedRecords / 4);
  });

  it("refuses weights of the wrong kind", async () => {
    await expect(answer(adapters[0], tests)).rejects.toThrow("Expected stage 1 weights");
    await expect(answer(pooled, tests, [pooled])).rejects.toThrow("Expected a student's adapter");
  });
});

describe("on almost nothing", () => {
  const problem = { fen: START_FEN, ply: 0, lastMoves: [], rating: null, game: 0 };
  const single: ChessRecord = { kind: "single", id: "1", problem, answer: "b2b3" };

  it("learns a single record, and leaves what it cannot measure null", async () => {
    const file = await store([single]);
    const repeated = { ...recipe, pooledEpochs: 100, pooledBatchSize: 4 };
    const pooled = await stageOne(file, { recipe: repeated });
    const lesson = { wrongAnswer: "h2h4", mode: "socratic", guidance: "Why?", statesAnswer: false, correction: "b2b3" };
    const oneMistake = await store([{ kind: "guided", id: "2", problem, ...lesson }]);
    const [unguided, guided] = await answer(pooled, [file, oneMistake], await stageTwo(pooled, [file]));
    expect(unguided.scores).toMatchObject({ fidelity: 1, responsiveness: null, noGuidance: null, modes: [] });
    expect(guided.scores).toMatchObject({ fidelity: null, guidedRecords: 1, shuffledGuidance: null });
  });

  it("says what is wrong with an empty pool or an illegal answer", async () => {
    await expect(stageOne(await store([]))).rejects.toThrow("The pool has no records");
    await expect(stageOne(await store([{ ...single, answer: "e2e5" }]))).rejects.toThrow("e2e5 is not a legal move");
  });
});
