/** Trains the compact tutor by GRPO against a reward. */
import { buffer } from "node:stream/consumers";
import { InputError } from "../../../../core/input-error.ts";
import type { Trained } from "../../../../core/jobs/training.ts";
import type { ReinforceTutorInput } from "../../../../core/jobs/tutoring.ts";
import { rateShare } from "../../../../core/network/adam.ts";
import { endlessly } from "../../../../core/network/mixture.ts";
import { countParameters } from "../../../../core/network/tensor.ts";
import { Random } from "../../../../core/random.ts";
import { groupAdvantages, grpoInputs, grpoOf } from "../../../../core/tutoring/compact/grpo.ts";
import { decodePolicy, encodePolicy, optionInputs, policyOf } from "../../../../core/tutoring/compact/policy.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { Session } from "../../../../runtime/session.ts";
import { Trainer } from "../../engine/trainer.ts";
import type { JobContext } from "../../job-context.ts";
import { readJsonLines } from "../../json-lines.ts";
import { openRewarder } from "../reward/open-rewarder.ts";
import { measureStep, measureValidation } from "../reward-curves.ts";
import { Writer } from "./writer.ts";

/** A second attempt samples the same rollouts again, so an endpoint's replies come from the cache. */
export async function reinforce(input: ReinforceTutorInput, context: JobContext): Promise<Trained> {
  const { recipe, episodes, seed } = input;
  const { steps, rolloutsPerPosition: groupSize } = recipe;
  const start = decodePolicy(await buffer(context.read(input.start)));
  const weights = structuredClone(start);
  const train = await readJsonLines<Episode>(context, episodes.train.file);
  const validation = await readJsonLines<Episode>(context, episodes.validation.file);
  // A stream of its own, so that every condition meets the same positions in the same order.
  const positions = endlessly(train, new Random(seed, "tutor positions"));
  const random = new Random(seed, "tutor rollouts");

  const model = grpoOf(policyOf(weights), recipe);
  const settings = { learningRate: recipe.learningRate, tableLearningRate: 0, weightDecay: 0 };
  const trainer = await Trainer.open(model, { ...settings, trained: Object.keys(weights) });
  const divergence = await Session.open({ kl: model.kl });
  const writer = await Writer.open(weights);
  const rewarder = await openRewarder(input.reward, context);

  async function validate(step: number): Promise<void> {
    const rollouts = await writer.write(validation, new Random(seed, "tutor validation"));
    measureValidation(context, step, await rewarder.score(rollouts));
  }

  async function learn(step: number): Promise<number> {
    const groups = Array.from({ length: recipe.positionsPerStep }, () => Array(groupSize).fill(positions.next().value));
    const rollouts = await writer.write(groups.flat(), random);
    const rewards = await rewarder.score(rollouts);
    const advantages = groupAdvantages(
      rewards.map((each) => each?.reward ?? null),
      groupSize,
    );
    const decisions = rollouts.map((rollout) => rollout.decisions);
    const options = optionInputs(decisions.flat().map((decision) => decision.options));
    const inputs = {
      ...options,
      ...grpoInputs(decisions, advantages, recipe.clipRange),
      sampledFrom: await writer.logChances(options),
      reference: await writer.logChances(options, start),
    };
    measureStep(context, step, rewards, (await divergence.run({ ...weights, ...inputs })).kl.data[0]);
    let loss = 0;
    for (let update = 0; update < recipe.updatesPerStep; update++) {
      loss = await trainer.step({ inputs, bags: {} }, rateShare(step, steps));
    }
    if (!Number.isFinite(loss)) throw new InputError(`Training diverged at step ${step}. Lower the learning rate.`);
    return loss;
  }

  try {
    let loss = 0;
    await validate(0);
    for (let step = 1; step <= steps; step++) {
      loss = await learn(step);
      if (step % recipe.validateEvery === 0 || step === steps) await validate(step);
      await context.progress(step / steps, "Learning from the reward");
    }
    const file = await context.write(encodePolicy(weights));
    return { weights: file, parameters: countParameters(weights), records: train.length, steps, loss };
  } finally {
    await Promise.all([trainer, divergence, writer, rewarder].map((part) => part.close()));
  }
}
