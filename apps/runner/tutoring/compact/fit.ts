/** The supervised start: the compact tutor imitates the reference guidance, in every mode alike. */
import { GUIDANCE_MODES } from "../../../../core/domains/chess/guidance/wording.ts";
import type { Trained } from "../../../../core/jobs/training.ts";
import type { FitTutorInput } from "../../../../core/jobs/tutoring.ts";
import { endlessly } from "../../../../core/network/mixture.ts";
import { countParameters } from "../../../../core/network/tensor.ts";
import { Random } from "../../../../core/random.ts";
import { type Briefing, briefingOf } from "../../../../core/tutoring/compact/briefing.ts";
import { referenceDecisions } from "../../../../core/tutoring/compact/plan.ts";
import {
  encodePolicy,
  initialPolicy,
  markChosen,
  optionInputs,
  policyOf,
} from "../../../../core/tutoring/compact/policy.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { runTraining } from "../../engine/training-loop.ts";
import type { JobContext } from "../../job-context.ts";
import { streamJsonLines } from "../../json-lines.ts";

export async function fit({ recipe, episodes, seed }: FitTutorInput, context: JobContext): Promise<Trained> {
  const briefings: Briefing[] = [];
  for await (const some of streamJsonLines<Episode>(context, episodes.train.file)) {
    briefings.push(...some.map(briefingOf));
    await context.progress(0, "Reading the episodes");
  }
  const random = new Random(seed, "tutor start");
  const weights = initialPolicy(random);
  const lessons = endlessly(briefings, random);
  const { fitBatchSize: length } = recipe;
  const steps = Math.ceil((briefings.length * recipe.fitEpochs) / length);
  let turn = 0;

  const loss = await runTraining(policyOf(weights), {
    trained: Object.keys(weights),
    learningRate: recipe.fitLearningRate,
    tableLearningRate: 0,
    weightDecay: 0,
    steps,
    nextBatch() {
      const decisions = Array.from({ length }, () =>
        referenceDecisions(lessons.next().value, GUIDANCE_MODES[turn++ % GUIDANCE_MODES.length]),
      ).flat();
      const options = optionInputs(decisions.map((decision) => decision.options));
      return { inputs: { ...options, chosen: markChosen(decisions, 1 / length) }, bags: {} };
    },
    afterStep(step, stepLoss) {
      context.measure("loss", step, stepLoss);
      return context.progress(step / steps, "Imitating the reference guidance");
    },
  });
  const file = await context.write(encodePolicy(weights));
  return { weights: file, parameters: countParameters(weights), records: briefings.length, steps, loss };
}
