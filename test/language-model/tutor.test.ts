import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { fetchAdapter } from "../../apps/runner/language-model/adapter-folder.ts";
import { runTrainer } from "../../apps/runner/language-model/trainer-process.ts";
import { drawBoard } from "../../apps/runner/tutoring/language-model/board-image.ts";
import { modelTutor } from "../../apps/runner/tutoring/language-model/model-tutor.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { ReinforceTutorInput } from "../../core/jobs/tutoring.ts";
import { Random } from "../../core/random.ts";
import { rankedMoves } from "../../core/tutoring/episode.ts";
import { referenceGuidance } from "../../core/tutoring/language-model/corpus.ts";
import { tutorPrompt } from "../../core/tutoring/language-model/prompt.ts";
import type { ModelTutorRecipe } from "../../core/tutoring/language-model/recipe.ts";
import { SMALL_TUTOR_RECIPE } from "../../seeds/model-tutor-recipes.ts";
import { contextAt } from "../support/endpoint-context.ts";
import { storeEpisodes, syntheticEpisodes } from "../support/episodes.ts";
import { temporaryFolder } from "../support/lab.ts";
import type { MemoryContext } from "../support/memory-context.ts";
import { MockOpenAI, type Received } from "../support/mock-openai.ts";
import { describeWith } from "../support/prerequisites.ts";
import { writeTinyTutors } from "../support/tiny-models.ts";

const EPISODES = syntheticEpisodes(12, 1);
const SPLIT = { train: EPISODES.slice(0, 8), validation: EPISODES.slice(8, 10), heldOut: EPISODES.slice(10) };
const TINY: ModelTutorRecipe = {
  ...SMALL_TUTOR_RECIPE,
  ...{ fitEpochs: 3, fitLearningRate: 0.02, steps: 4, positionsPerStep: 2, learningRate: 0.005, updatesPerStep: 2 },
  ...{ checkpointSteps: 2, validateEvery: 4, maxGuidanceTokens: 8, maxPixels: 4096, loraDropout: 0.1 },
  // So that a gain of any size has the same reward.
  clipCentipawns: 50,
};
const GAIN = Math.tanh(TINY.clipCentipawns / TINY.scaleCentipawns);
const ROLLOUTS = TINY.positionsPerStep * TINY.rolloutsPerPosition;

const curve = ({ points }: MemoryContext, wanted: string): Record<number, number> =>
  Object.fromEntries(points.filter(({ name }) => name === wanted).map(({ step, value }) => [step, value]));

function moveOf({ body }: Received, isBetter: boolean): string {
  const [episode] = EPISODES.filter(({ problem }) => JSON.stringify(body).includes(problem.fen));
  return isBetter ? rankedMoves(episode)[0] : episode.wrongMove;
}

function tensorsIn(path: string): Record<string, string> {
  const file = readFileSync(path);
  const start = 8 + file.readUInt32LE();
  const { __metadata__, ...header } = JSON.parse(file.toString("utf8", 8, start));
  const entries = Object.entries<{ data_offsets: number[] }>(header);
  return Object.fromEntries(
    entries.map(
      ([
        name,
        {
          data_offsets: [from, to],
        },
      ]) => [name, file.toString("hex", start + from, start + to)],
    ),
  );
}

describeWith("the trainer's Python", "a language model as the tutor", (python) => {
  const folder = temporaryFolder();
  let student: MockOpenAI;

  beforeAll(async () => {
    student = await MockOpenAI.start();
    const guidance = EPISODES.flatMap((episode) => referenceGuidance(episode, new Random(1)));
    const texts = guidance.map(({ episode, guidance }) => `${tutorPrompt(episode)}\n${guidance}`);
    await writeTinyTutors(python, folder, texts);
  });
  afterAll(() => {
    student.stop();
    rmSync(folder, { recursive: true });
  });

  /** Trains the supervised start, and gives what GRPO against the mock student needs. */
  async function fitted(
    recipe: ModelTutorRecipe,
    context: MemoryContext,
  ): Promise<ReinforceTutorInput<ModelTutorRecipe>> {
    const input = { recipe, seed: 1, episodes: await storeEpisodes(context, SPLIT) };
    const { weights: start, records, loss } = await modelTutor.fit(input, context);
    expect(records).toBe(4 * SPLIT.train.length);
    expect(loss).toBeLessThan(curve(context, "loss")[1] - 0.5);
    context.nextJob();
    student.received.length = 0;
    const simulator = { kind: "compact", pooled: start, student: null } as const;
    return { ...input, start, reward: { simulator, reviser: "endpoint", heads: null, settings: recipe } };
  }

  async function unpacked(context: MemoryContext, weights: FileRef): Promise<string> {
    await fetchAdapter(context, weights, join(folder, weights.id));
    return join(folder, weights.id);
  }

  it("learns from the served reward, stops with its error, resumes, and writes", async () => {
    const context = contextAt(student);
    const input = await fitted({ ...TINY, baseModel: join(folder, "text") }, context);
    student.behave = (request) => {
      const asked = student.received.indexOf(request) - SPLIT.validation.length;
      if (asked >= 2 * ROLLOUTS) return { status: 401 };
      if (asked >= 0 && asked < ROLLOUTS && asked % 4 === 0) return { content: null, refusal: "No." };
      return moveOf(request, asked < ROLLOUTS || asked % 2 === 0);
    };
    await expect(modelTutor.reinforce(input, context)).rejects.toThrow(/mock.*key/);
    expect(curve(context, "reward")).toEqual({ 1: expect.closeTo(GAIN, 9), 2: expect.closeTo(GAIN / 2, 9) });
    expect(curve(context, "unanswered rollouts")).toEqual({ 1: 2 });
    // The start is the reference. All answers in step 1 were alike, so only a refusal taken for 0 could move it.
    expect(curve(context, "KL")).toEqual({ 1: 0, 2: 0 });

    context.points.length = 0;
    student.behave = (request) => moveOf(request, request.last.length % 2 === 0);
    const trained = await modelTutor.reinforce(input, context);
    expect(trained).toMatchObject({ steps: 4, records: 8, versions: { trl: expect.any(String) } });
    expect(Object.keys(curve(context, "KL"))).toEqual(["3", "4"]);
    expect(curve(context, "KL")[3]).toBeGreaterThan(1e-4);
    expect(Object.keys(curve(context, "validation reward"))).toEqual(["4"]);
    expect(trained.weights.sha256).not.toBe(input.start.sha256);
    for (const { problem } of SPLIT.heldOut) expect(JSON.stringify(student.received)).not.toContain(problem.fen);

    const check = { ...input, weights: trained.weights, auditor: input.start };
    const written = await modelTutor.write(check, SPLIT.heldOut, context);
    expect(written).toEqual([expect.stringMatching(/\S/), expect.stringMatching(/\S/)]);
  });

  it("trains all of a vision model's weights but its tower's, and writes from what it sees", async () => {
    const context = contextAt(student);
    const baseModel = join(folder, "vision");
    const changes = { showsBoard: true, reinforces: "all-weights", gradientCheckpointing: true, steps: 2 } as const;
    const input = await fitted({ ...TINY, ...changes, baseModel }, context);
    student.behave = (request) => moveOf(request, student.received.indexOf(request) % 2 === 0);
    const weights = await unpacked(context, (await modelTutor.reinforce(input, context)).weights);
    expect(curve(context, "KL")[1]).toBeCloseTo(0, 9);
    expect(curve(context, "KL")[2]).toBeGreaterThan(1e-4);
    const [before, after] = [baseModel, weights].map((model) => tensorsIn(join(model, "model.safetensors")));
    const names = Object.keys(before);
    expect(names.filter((name) => before[name] === after[name])).toEqual(names.filter((name) => /visual/.test(name)));

    const rows = [];
    for (const [place, episode] of [EPISODES[0], EPISODES[0], EPISODES[1]].entries()) {
      const image = join(folder, `${place}.png`);
      writeFileSync(image, await drawBoard(episode, TINY.maxPixels));
      rows.push(JSON.stringify({ messages: [{ role: "user", content: "Look." }], image }));
    }
    const prompts = join(folder, "prompts.jsonl");
    writeFileSync(prompts, rows.join("\n"));
    const request = { settings: { ...input.recipe, topP: 0.001, maxGuidanceTokens: 24 }, weights, prompts, seed: 1 };
    const written: string[] = [];
    for await (const { texts } of runTrainer<{ event: string; texts: string[] }>(context, "write", request)) {
      written.push(...texts);
    }
    expect(written[1]).toBe(written[0]);
    expect(written[2]).not.toBe(written[0]);
  });
});
