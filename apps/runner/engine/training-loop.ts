import { InputError } from "../../../core/input-error.ts";
import { rateShare } from "../../../core/network/adam.ts";
import type { Batch, Model } from "../../../core/network/model.ts";
import { Trainer, type TrainerSettings } from "./trainer.ts";

/** The loss that is reported for a run is the mean over this share of its steps, at the end. */
const FINAL_SHARE = 0.1;

interface Plan extends TrainerSettings {
  steps: number;
  nextBatch(): Batch;
  /** Steps count from 1. */
  afterStep(step: number, loss: number): Promise<void>;
}

/** The loop of both stages. It trains the model's weights in place and returns the final loss. */
export async function runTraining(model: Model, plan: Plan): Promise<number> {
  const trainer = await Trainer.open(model, plan);
  const finalSteps = Math.ceil(plan.steps * FINAL_SHARE);
  let finalLoss = 0;
  try {
    for (let step = 1; step <= plan.steps; step++) {
      const loss = await trainer.step(plan.nextBatch(), rateShare(step, plan.steps));
      if (!Number.isFinite(loss)) {
        throw new InputError(`Training diverged at step ${step}. Lower the recipe's learning rates.`);
      }
      if (step > plan.steps - finalSteps) finalLoss += loss / finalSteps;
      await plan.afterStep(step, loss);
    }
  } finally {
    await trainer.close();
  }
  return finalLoss;
}
