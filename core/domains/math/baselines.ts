import type { Baseline } from "../domain.ts";
import { choiceNamed, choiceOf } from "./answers.ts";
import { type MathProblem, type MathRecord, offeredIn } from "./problem.ts";

type Answerer = (record: MathRecord) => string;

/** A question that the pool never met gets its first option. */
export function commonestIn(pool: MathRecord[]): Answerer {
  const tallies = new Map<string, Map<string, number>>();
  for (const record of pool) {
    if (record.kind !== "single") continue;
    const tally = tallies.get(record.problem.item) ?? new Map<string, number>();
    const choice = choiceNamed(record.answer, record.problem.options);
    tallies.set(record.problem.item, tally.set(choice, (tally.get(choice) ?? 0) + 1));
  }
  return (record) => {
    const tally = tallies.get(record.problem.item) ?? new Map<string, number>();
    const offered = offeredIn(record).map((option): [string, number] => [
      option.letter,
      tally.get(choiceOf(option)) ?? 0,
    ]);
    const candidates = offered.length > 0 ? offered : [...tally];
    return candidates.sort(([, one], [, other]) => other - one).at(0)?.[0] ?? "";
  };
}

export function keyOf(record: MathRecord): string | undefined {
  const { key, options } = record.problem;
  if (key === null) return undefined;
  const choice = choiceNamed(key, options);
  return offeredIn(record).find((option) => choiceOf(option) === choice)?.letter ?? key;
}

export const baselines: Record<string, Baseline<MathProblem>> = {
  naive: {
    description: "Always the key. Where a record has none, the pool's commonest choice.",
    inputs: ["answer key", "pool"],
    prepare(pool) {
      const commonest = commonestIn(pool);
      return (record) => keyOf(record) ?? commonest(record);
    },
  },
  "commonest-choice": {
    description: "The option that the pool chose most often for the question.",
    inputs: ["pool"],
    prepare: commonestIn,
  },
};
