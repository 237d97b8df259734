/** The tutor that is a language model: supervised fine-tuning, then TRL's GRPO against the served reward. */
import { join } from "node:path";
import type { ChessRecord } from "../../../../core/domains/chess/problem.ts";
import type { Trained } from "../../../../core/jobs/training.ts";
import type { CheckTutorInput, FitTutorInput, ReinforceTutorInput } from "../../../../core/jobs/tutoring.ts";
import { warmupCaveat, warmupStepsOf } from "../../../../core/language-models/recipe.ts";
import { Random } from "../../../../core/random.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { Corpus, guidanceFinder, referenceGuidance } from "../../../../core/tutoring/language-model/corpus.ts";
import type { ModelTutorRecipe } from "../../../../core/tutoring/language-model/recipe.ts";
import type { JobContext } from "../../job-context.ts";
import { readJsonLines, streamJsonLines } from "../../json-lines.ts";
import { fetchAdapter } from "../../language-model/adapter-folder.ts";
import { withFolder } from "../../language-model/scratch.ts";
import { runTrainer } from "../../language-model/trainer-process.ts";
import { type Stage, trainTogether } from "../../language-model/training-session.ts";
import { openRewarder } from "../reward/open-rewarder.ts";
import { serveReward } from "../reward/serve-reward.ts";
import { measureStep, measureValidation } from "../reward-curves.ts";
import type { TutorFamily } from "../tutor-family.ts";
import { writePrompts } from "./prompt-file.ts";

const trainerSettings = (recipe: ModelTutorRecipe): Stage["settings"] & { maxPixels: number | null } => ({
  ...recipe,
  maxPixels: recipe.showsBoard ? recipe.maxPixels : null,
});

const asRows = (episodes: Episode[]): { episode: Episode }[] => episodes.map((episode) => ({ episode }));

async function gatherCorpus(input: FitTutorInput<ModelTutorRecipe>, context: JobContext): Promise<Corpus> {
  const episodes = await readJsonLines<Episode>(context, input.episodes.train.file);
  const corpus = new Corpus();
  if (input.corpus) {
    const find = guidanceFinder(episodes);
    for await (const records of streamJsonLines<ChessRecord>(context, input.corpus)) {
      for (const candidate of records.flatMap(find)) corpus.offer(candidate);
    }
    return corpus;
  }
  const random = new Random(input.seed, "reference guidance");
  for (const episode of episodes) {
    for (const candidate of referenceGuidance(episode, random)) corpus.offer(candidate);
    await context.progress(0, "Writing the reference guidance");
  }
  return corpus;
}

function fit(input: FitTutorInput<ModelTutorRecipe>, context: JobContext): Promise<Trained> {
  const { recipe, seed } = input;
  const { fitEpochs: epochs, fitBatchSize: batchSize, fitLearningRate: learningRate, fitWarmup: warmup } = recipe;
  const plan = { epochs, batchSize, learningRate, warmup };

  async function prepare(path: string): Promise<object> {
    const { examples, summary } = (await gatherCorpus(input, context)).draw(recipe, new Random(seed, "corpus"));
    const run = { ...plan, records: examples.length };
    context.log(`${summary} ${warmupCaveat(run) ?? ""}`.trim());
    await writePrompts(path, examples, recipe);
    return { warmupSteps: warmupStepsOf(run) };
  }

  const settings = { ...trainerSettings(recipe), ...plan, checkpointSteps: recipe.fitCheckpointSteps };
  const sources = [{ name: "the supervised start", prepare }];
  return trainTogether({ module: "train", settings, seed, parent: null, sources }, context);
}

async function reinforce(
  { recipe, episodes, seed, start, reward }: ReinforceTutorInput<ModelTutorRecipe>,
  context: JobContext,
): Promise<Trained> {
  const random = new Random(seed, "positions");
  const shuffled = async (part: "train" | "validation"): Promise<Episode[]> =>
    random.shuffle(await readJsonLines<Episode>(context, episodes[part].file));
  const positions = (await shuffled("train")).slice(0, recipe.steps * recipe.positionsPerStep);
  // TRL passes over them as often as it needs to, but each pass must fill a batch.
  for (let place = 0; positions.length < recipe.positionsPerStep; place++) positions.push(positions[place]);
  const checks = (await shuffled("validation")).slice(0, recipe.validationPositions);

  const rewarder = await openRewarder(reward, context);
  const served = await serveReward(rewarder, [...positions, ...checks]);

  async function prepare(path: string): Promise<object> {
    const validation = `${path}.validation`;
    await writePrompts(path, asRows(positions), recipe);
    await writePrompts(validation, asRows(checks), recipe);
    return { validation, reward: { url: served.url, secret: served.secret } };
  }

  const stage: Stage = {
    module: "reinforce",
    settings: trainerSettings(recipe),
    seed,
    parent: start,
    sources: [{ name: "the tutor", prepare }],
    trainsAllWeights: recipe.reinforces === "all-weights",
    onRewards: ({ step, rewards, kl }) =>
      kl === null ? measureValidation(context, step, rewards) : measureStep(context, step, rewards, kl),
  };
  try {
    return await trainTogether(stage, context);
  } catch (error) {
    // The trainer knows only that its request failed.
    throw served.failure ?? error;
  } finally {
    await served.close();
    await rewarder.close();
  }
}

function write(
  { recipe, weights, seed }: CheckTutorInput<ModelTutorRecipe>,
  episodes: Episode[],
  context: JobContext,
): Promise<string[]> {
  return withFolder(async (folder) => {
    const files = { weights: join(folder, "weights"), prompts: join(folder, "prompts.jsonl") };
    await fetchAdapter(context, weights, files.weights);
    await writePrompts(files.prompts, asRows(episodes), recipe);
    const request = { ...files, settings: trainerSettings(recipe), seed: new Random(seed, "writing").uint32() };
    const guidance: string[] = [];
    for await (const { texts } of runTrainer<{ event: "guidance"; texts: string[] }>(context, "write", request)) {
      guidance.push(...texts);
      await context.progress(guidance.length / episodes.length, "Writing guidance");
    }
    const empty = guidance.filter((text) => text === "").length;
    if (empty === episodes.length) throw new Error("The tutor wrote nothing for any position.");
    if (empty > 0)
      context.log(`The tutor wrote nothing for ${empty} of ${episodes.length} positions, when asked again too.`);
    return guidance;
  });
}

export const modelTutor: TutorFamily<ModelTutorRecipe> = { fit, reinforce, write };
