import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import express from "express";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { decodeAdapter, decodePooled } from "../../../../core/domains/chess/model/files.ts";
import type { ImportResult } from "../../../../core/jobs/import.ts";
import { type GateSet, gateSetSchema, type RewardSpec, type TrainGatesInput } from "../../../../core/jobs/tutoring.ts";
import { Random } from "../../../../core/random.ts";
import { sum } from "../../../../core/statistics/descriptive.ts";
import { type Rollout, rankedMoves } from "../../../../core/tutoring/episode.ts";
import { examplesOf } from "../../../../core/tutoring/gates/examples.ts";
import { tutorPrompt } from "../../../../core/tutoring/language-model/prompt.ts";
import type { Reward } from "../../../../core/tutoring/reward.ts";
import { ChessSimulator } from "../../../../runtime/chess-simulator.ts";
import { QUICK_CHESS_RECIPE } from "../../../../seeds/chess-recipes.ts";
import { syntheticPgn } from "../../../../seeds/demo-cohort.ts";
import { TUTOR_DEFAULTS } from "../../../../seeds/tutor-recipes.ts";
import { contextAt } from "../../../../test/support/endpoint-context.ts";
import { storeEpisodes, syntheticEpisodes } from "../../../../test/support/episodes.ts";
import { temporaryFolder } from "../../../../test/support/lab.ts";
import { MemoryContext } from "../../../../test/support/memory-context.ts";
import { MockOpenAI } from "../../../../test/support/mock-openai.ts";
import { askReward } from "../../../../test/support/reward.ts";
import { importDataset } from "../../datasets/import-job.ts";
import { trainPooled } from "../../domains/chess/training/train-pooled.ts";
import { trainStudents } from "../../domains/chess/training/train-students.ts";
import { trainGates } from "../gates/train-gates.ts";
import { openRewarder } from "./open-rewarder.ts";

const context = new MemoryContext();
const recipe = { ...QUICK_CHESS_RECIPE, candidates: 6, pooledMaxExamples: 2000, pooledBatchSize: 32, guidedShare: 0.5 };
const stage = { domain: "chess", recipe, seed: 1 } as const;
const episodes = syntheticEpisodes(100, 1);
const [train, heldOut] = [episodes.slice(20), episodes.slice(0, 20)];
const unseen = heldOut.flatMap((episode) => examplesOf(episode, new Random(2, episode.id)));
let dataset: ImportResult;
let gatesInput: TrainGatesInput;
let gates: GateSet;
let spec: RewardSpec;
let mock: MockOpenAI;

async function score(rollouts: Rollout[], changes: Partial<RewardSpec> = {}): Promise<(Reward | null)[]> {
  const rewarder = await openRewarder({ ...spec, ...changes }, context);
  return rewarder.score(rollouts).finally(() => rewarder.close());
}

beforeAll(async () => {
  vi.stubEnv("STUDENTSIM_ENGINE", "off");
  const file = await context.write(Buffer.from(syntheticPgn({ students: 1, gamesPerStudent: 24, poolGames: 16 })));
  const source = { kind: "files" as const, files: [{ name: "games.pgn", file }] };
  dataset = await importDataset(
    { domain: "chess", source, options: { seed: 1, studentCount: 1, testRecords: 100 } },
    context,
  );
  const { weights: pooled } = await trainPooled({ ...stage, variant: "pooled", pool: dataset.pool.file }, context);
  const simulator = { kind: "compact", pooled, student: null } as const;
  const files = await storeEpisodes(context, { train, validation: heldOut, heldOut });
  gatesInput = { simulator, episodes: files, examples: 1000, hasJudge: false, seed: 1 };
  gates = gateSetSchema.parse(await trainGates(gatesInput, context));
  spec = { simulator, reviser: "simulator", heads: gates.heads, settings: TUTOR_DEFAULTS };
  mock = await MockOpenAI.start();
});
afterAll(() => mock.stop());

describe("the gates", () => {
  it("are scored on a seventh of the examples, and weighted by F1", () => {
    expect(sum(gates.styles.map(({ examples }) => examples))).toBeCloseTo(1000 / 7, -1.5);
    expect(gates.styleAccuracy).toBeGreaterThan(0.9);
    const totalF1 = sum(gates.falseClaims.map(({ f1 }) => f1));
    for (const { f1, weight } of gates.falseClaims) expect(weight).toBeCloseTo(f1 / totalF1);
    expect(gates.judge).toBeNull();
  });

  it("let true and Socratic guidance through on new positions, and hold the rest back", async () => {
    const rewards = await score(unseen);
    const meanOf = (gate: "styleGate" | "perceptionGate", keep: (example: (typeof unseen)[0]) => boolean): number =>
      sum(unseen.map((example, index) => (keep(example) ? (rewards[index]?.[gate] ?? 0) : 0))) /
      unseen.filter(keep).length;
    expect(meanOf("styleGate", ({ mode }) => mode === "socratic")).toBeGreaterThan(0.85);
    expect(meanOf("styleGate", ({ mode }) => mode !== "socratic")).toBeLessThan(0.2);
    expect(meanOf("perceptionGate", ({ falseClaims }) => falseClaims.size === 0)).toBeGreaterThan(
      meanOf("perceptionGate", ({ falseClaims }) => falseClaims.size > 0) + 0.1,
    );
  });

  it("add a judge's labels to the checker's, and refuse a judge that cannot be read", async () => {
    const few = { ...gatesInput, examples: 60 };
    const alone = await trainGates(few, context);
    mock.behave = ({ last }) => (/words: .*\?/.test(last) ? 'No [wrong_piece] here: ["wrong_color"]' : "[]");
    const judged = await trainGates({ ...few, hasJudge: true }, contextAt(mock, {}, context));
    expect(judged.judge).toBe("gpt-4o");
    const added = judged.falseClaims.filter(({ examples }, kind) => examples !== alone.falseClaims[kind].examples);
    expect(added.map(({ name }) => name)).toEqual(["wrong_color"]);

    mock.behave = () => "It looks fine.";
    await expect(trainGates({ ...few, hasJudge: true, seed: 2 }, context)).rejects.toThrow(/no verdict/);
  });
});

describe("the compact simulator as the student", () => {
  it("gives a rollout the same reward in its group as apart from it", async () => {
    const rollouts = [...unseen, { ...unseen[unseen.length - 1], guidance: "" }];
    const apart = await score(rollouts.map((rollout) => structuredClone(rollout)));
    expect(await score(rollouts)).toEqual(apart);
    expect(await score([])).toEqual([]);
  });

  it("revises as an evaluation has it answer, pooled or as one student", async () => {
    const { file } = dataset.students[0].train;
    const eager = { ...recipe, adapterLearningRate: 0.05, adapterMaxExamples: 300 };
    const students = [{ id: randomUUID(), train: file }];
    const { adapters } = await trainStudents(
      { ...stage, recipe: eager, pooled: spec.simulator.pooled, students },
      context,
    );
    const pooled = await ChessSimulator.open(decodePooled(await buffer(context.read(spec.simulator.pooled))));
    const adapter = decodeAdapter(await buffer(context.read(adapters[0].weights)));

    const moves: unknown[] = [];
    for (const student of [null, { adapter: adapters[0].weights, train: file }]) {
      const questions = unseen.map(({ episode: { problem, wrongMove }, guidance }) => ({
        problem,
        mistake: { wrongAnswer: wrongMove, guidance },
      }));
      const expected = (await pooled.answer(student ? adapter : undefined, questions)).map(({ best }) => best);
      const rewards = await score(unseen, { simulator: { ...spec.simulator, student }, heads: null });
      expect(rewards).toMatchObject(expected.map((revisedMove) => ({ revisedMove, styleGate: 1, perceptionGate: 1 })));
      moves.push(expected);
    }
    expect(moves[0]).not.toEqual(moves[1]);
  });
});

describe("an endpoint as the student", () => {
  const [episode] = heldOut;
  const [best] = rankedMoves(episode);
  const rollouts = ["Good", "Vague", "Refused"].map((guidance) => ({ episode, guidance }));

  it("revises the move under the simulator's gates, and a missing answer is no reward", async () => {
    const replies = { Good: `Not ${episode.wrongMove}, but ${best}.`, Vague: "I resign." };
    mock.behave = ({ last }) => replies[last.split("\n")[0] as "Good"] ?? { content: null, refusal: "No." };
    contextAt(mock, {}, context);
    const [own] = await score(rollouts);
    expect(await score(rollouts, { reviser: "endpoint" })).toMatchObject([
      { revisedMove: best, styleGate: own?.styleGate, perceptionGate: own?.perceptionGate },
      { revisedMove: null, reward: TUTOR_DEFAULTS.illegalReward },
      null,
    ]);
    const [, question, mistake] = mock.received[mock.received.length - 1].body.messages;
    expect(question.content).toContain(episode.problem.fen);
    expect(question.content).toContain("Rating in this game: 1500");
    expect(mistake.content).toBe(episode.wrongMove);
  });

  it("stops at the spending cap", async () => {
    contextAt(mock, { spendingCap: 1e-9 }, context);
    await expect(score(unseen, { reviser: "endpoint", heads: null })).rejects.toThrow(/cap/);
  });
});

it("the reward command serves the same reward, with prompts for it, once the lab has gone", async () => {
  const lab = express()
    .get("/tutor-trainings/7/reward", (_request, response) =>
      response.json({ reward: spec, episodes: gatesInput.episodes }),
    )
    .get("/files/:id", ({ params: { id } }, response) => context.read({ id, sha256: "", bytes: 0 }).pipe(response))
    .listen(0, "127.0.0.1");
  await once(lab, "listening");
  const folder = temporaryFolder();
  const prompts = join(folder, "prompts.jsonl");
  const connection = ["--url", `http://127.0.0.1:${(lab.address() as AddressInfo).port}`, "--token", "lead"];
  const command = ["dist/apps/cli/main.js", "reward", "7", "--prompts", prompts, "--json", ...connection];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const served = JSON.parse((await once(child.stdout, "data"))[0]);
    lab.close().closeAllConnections();
    const rows = readFileSync(prompts, "utf8").trim().split("\n");
    expect(rows).toHaveLength(train.length);
    const { episodeId, prompt } = JSON.parse(rows[0]);
    expect(prompt).toBe(tutorPrompt(train[0]));
    const guidance = "What could your king do?";
    const { body } = await askReward(served, { rollouts: [{ episodeId, guidance }] });
    expect(body.rewards).toEqual(await score([{ episode: train[0], guidance }]));
  } finally {
    child.kill("SIGINT");
    rmSync(folder, { recursive: true });
  }
  expect(await once(child, "exit")).toEqual([0, null]);
});
