import { MODES, valueIn, writeGuidance } from "../../../../core/domains/math/guidance.ts";
import type { MathRecord } from "../../../../core/domains/math/problem.ts";
import { Random } from "../../../../core/random.ts";
import type { PoolAnswers, Posed } from "./choices.ts";
import type { Learner } from "./cohort.ts";

/** The key, if the answer is surely a mistake. 2/4 for 1/2 may not be one. */
export function correctionOf({ problem, given }: Posed): string | null {
  const { key } = problem;
  return key === null || key === given || valueIn(problem, key) === valueIn(problem, given) ? null : key;
}

/** The same seed poses the same problems, so a student's training records are those that the pool holds of them. */
export function posedTo(learner: Learner, split: "train" | "test", pool: PoolAnswers, seed: number): Posed[] {
  const random = new Random(seed, `options ${split} ${learner.number}`);
  return learner[split].map((answer) => pool.pose(answer, split === "train", random));
}

/** A mistake is guided in every mode for testing, and in one for training. */
export function* recordsOf(
  learner: Learner,
  split: "train" | "test",
  pool: PoolAnswers,
  seed: number,
): Generator<MathRecord> {
  const random = new Random(seed, `guidance ${split} ${learner.number}`);
  for (const [index, posed] of posedTo(learner, split, pool, seed).entries()) {
    const id = `${learner.number}-${split}-${index}`;
    const { time } = learner[split][index];
    const recorded = { problem: { ...posed.problem, learner: learner.number }, ...(time !== null && { time }) };
    yield { kind: "single", id, ...recorded, answer: posed.given };
    const key = correctionOf(posed);
    if (key === null) continue;
    for (const mode of split === "test" ? MODES : [random.pick(MODES)]) {
      const guidance = writeGuidance({ ...posed, wrong: posed.given, key }, mode, split, random);
      yield {
        kind: "guided",
        id: `${id}-${mode}`,
        ...recorded,
        wrongAnswer: posed.given,
        mode,
        ...guidance,
        correction: key,
      };
    }
  }
}
