/** Trains, calibrates and scores the gates' heads, each on positions of its own. */
import { GUIDANCE_MODES } from "../../../../core/domains/chess/guidance/wording.ts";
import { InputError } from "../../../../core/input-error.ts";
import type { GateSet, TrainGatesInput } from "../../../../core/jobs/tutoring.ts";
import type { NamedFloats } from "../../../../core/network/tensor.ts";
import { Random } from "../../../../core/random.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { FALSE_CLAIM_KINDS } from "../../../../core/tutoring/false-claim.ts";
import type { GateExample } from "../../../../core/tutoring/gates/examples.ts";
import { encodeHeads, headsModel, initialHeads, TRAINED } from "../../../../core/tutoring/gates/heads.ts";
import { matrixOf } from "../../../../core/tutoring/gates/rows.ts";
import { calibrateClaims, type Judged, scoreHeads } from "../../../../core/tutoring/gates/scores.ts";
import { runTraining } from "../../engine/training-loop.ts";
import { type JobContext, partOf } from "../../job-context.ts";
import { readJsonLines } from "../../json-lines.ts";
import { HeadsSession } from "./heads-session.ts";
import { addJudgesLabels, statesOf, writeExamples } from "./label-examples.ts";

type Part = "training" | "calibration" | "scoring";
/** Positions are dealt to the parts in this order, round and round. */
const DEAL: Part[] = ["training", "calibration", "scoring", "training", "training", "training", "training"];
const BATCH_SIZE = 64;
const EPOCHS = 12;
const LEAST_STEPS = 200;
const LEARNING_RATE = 3e-3;
const WEIGHT_DECAY = 1;

type Labelled = GateExample & { state: Float32Array };

async function fitHeads(examples: Labelled[], random: Random, context: JobContext): Promise<NamedFloats> {
  const matrices = initialHeads(
    examples.map(({ state }) => state),
    random,
  );
  const steps = Math.max(LEAST_STEPS, Math.ceil((EPOCHS * examples.length) / BATCH_SIZE));
  await runTraining(headsModel(matrices), {
    trained: TRAINED,
    learningRate: LEARNING_RATE,
    tableLearningRate: 0,
    weightDecay: WEIGHT_DECAY,
    steps,
    nextBatch() {
      const batch = Array.from({ length: BATCH_SIZE }, () => random.pick(examples));
      const inputs = {
        states: matrixOf(batch.map(({ state }) => state)),
        styleLabels: matrixOf(
          batch.map(({ mode }) => Float32Array.from(GUIDANCE_MODES, (one) => Number(one === mode))),
        ),
        claimLabels: matrixOf(
          batch.map(({ falseClaims }) => Float32Array.from(FALSE_CLAIM_KINDS, (kind) => Number(falseClaims.has(kind)))),
        ),
      };
      return { inputs, bags: {} };
    },
    afterStep: (step) => context.progress(step / steps, "Training the heads"),
  });
  return matrices;
}

export async function trainGates(input: TrainGatesInput, context: JobContext): Promise<GateSet> {
  const random = new Random(input.seed, "gates");
  const episodes = random.shuffle(await readJsonLines<Episode>(context, input.episodes.train.file));
  if (episodes.length < new Set(DEAL).size) {
    throw new InputError(`The gates need 3 positions to train, calibrate and score on, and have ${episodes.length}.`);
  }
  const examples = await writeExamples(episodes, input.examples, random, partOf(context, 0, 0.2));
  const judge = input.hasJudge ? await addJudgesLabels(examples, partOf(context, 0.2, 0.4)) : null;
  const states = await statesOf(examples, input.simulator, partOf(context, 0.4, 0.8));
  const parts = new Map(episodes.map((episode, index) => [episode, DEAL[index % DEAL.length]]));
  const examplesIn = (part: Part): Labelled[] =>
    examples.flatMap((example, index) =>
      parts.get(example.episode) === part ? { ...example, state: states[index] } : [],
    );

  const matrices = await fitHeads(examplesIn("training"), random, partOf(context, 0.8, 1));
  const session = await HeadsSession.open(matrices);
  const judged = async (part: Part): Promise<Judged[]> => {
    const some = examplesIn(part);
    const outputs = await session.run(some.map(({ state }) => state));
    return some.map((example, index) => ({ ...example, ...outputs[index] }));
  };
  try {
    const fits = calibrateClaims(await judged("calibration"));
    const scores = scoreHeads(await judged("scoring"), fits);
    const claims = fits.map((fit, kind) => ({ ...fit, weight: scores.falseClaims[kind].weight }));
    if (claims.every(({ weight }) => weight === 0)) {
      context.log("The heads detect no kind of false claim, so the perception gate lets everything through.");
    }
    return { heads: await context.write(encodeHeads({ matrices, claims })), ...scores, judge };
  } finally {
    await session.close();
  }
}
