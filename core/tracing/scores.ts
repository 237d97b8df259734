/** How good a fold's predictions are, and how good they would be without each of its students. */
import { countLeading } from "../collections.ts";
import { InputError } from "../input-error.ts";
import type { FoldScores } from "../jobs/tracing.ts";
import { sum } from "../statistics/descriptive.ts";

/** One student's scored answers. */
export interface Outcome {
  chances: number[];
  correct: number[];
}

const CALIBRATION_BINS = 10;
/** Float32 rounds anything nearer to 1 to 1 itself. */
const LEAST_CHANCE = 1e-7;

type Ranking = Record<"right" | "wrong", Float64Array>;

function rankingOf(outcomes: Outcome[]): Ranking {
  const sorted = (label: number): Float64Array =>
    Float64Array.from(
      outcomes.flatMap(({ chances, correct }) => chances.filter((_, place) => correct[place] === label)),
    ).sort();
  return { right: sorted(1), wrong: sorted(0) };
}

/** How many of the sorted values are below this one. Equal ones count half. */
function countBelow(sorted: Float64Array, value: number): number {
  return (countLeading(sorted, (each) => each < value) + countLeading(sorted, (each) => each <= value)) / 2;
}

/** The pairs of a right and a wrong answer in which the right one had the higher chance. */
const orderedPairs = (right: Float64Array, wrong: Float64Array): number =>
  right.reduce((pairs, chance) => pairs + countBelow(wrong, chance), 0);

function aucOf(outcomes: Outcome[]): FoldScores["auc"] {
  const all = rankingOf(outcomes);
  const ordered = orderedPairs(all.right, all.wrong);
  const without = outcomes.map((outcome) => {
    const own = rankingOf([outcome]);
    const withOwnWrong = own.wrong.length * all.right.length - orderedPairs(own.wrong, all.right);
    const left = ordered - orderedPairs(own.right, all.wrong) - withOwnWrong + orderedPairs(own.right, own.wrong);
    return left / ((all.right.length - own.right.length) * (all.wrong.length - own.wrong.length));
  });
  return { value: ordered / (all.right.length * all.wrong.length), without };
}

function meanOf(outcomes: Outcome[], worth: (chance: number, correct: number) => number): FoldScores["loss"] {
  const totals = outcomes.map(({ chances, correct }) =>
    sum(chances.map((chance, place) => worth(chance, correct[place]))),
  );
  const [total, answers] = [sum(totals), sum(outcomes.map(({ chances }) => chances.length))];
  const without = totals.map((own, student) => (total - own) / (answers - outcomes[student].chances.length));
  return { value: total / answers, without };
}

/** Its numbers are NaN where too few answers define them. */
export function scoresOf(outcomes: Outcome[]): FoldScores {
  const calibration = Array.from({ length: CALIBRATION_BINS }, () => ({ answers: 0, right: 0, predicted: 0 }));
  for (const { chances, correct } of outcomes) {
    for (const [place, chance] of chances.entries()) {
      const bin = calibration[Math.min(Math.floor(chance * CALIBRATION_BINS), CALIBRATION_BINS - 1)];
      bin.answers++;
      bin.right += correct[place];
      bin.predicted += chance;
    }
  }
  return {
    answers: sum(calibration.map(({ answers }) => answers)),
    auc: aucOf(outcomes),
    accuracy: meanOf(outcomes, (chance, correct) => Number(Number(chance >= 0.5) === correct)),
    loss: meanOf(outcomes, (chance, correct) => -Math.log(Math.max(correct ? chance : 1 - chance, LEAST_CHANCE))),
    calibration,
  };
}

export function requireDefined({ auc }: FoldScores): void {
  if (auc.without.length >= 2 && auc.without.every(Number.isFinite)) return;
  throw new InputError(
    "This fold has too few students with both right and wrong answers for an AUC and its interval. Use fewer folds.",
  );
}
