/** Answers with equal times stay in the file's order, unless the file was sorted by their results. */
import { Random } from "../../core/random.ts";
import { type LogGathering, RIGHT } from "./gather.ts";
import { runsOf } from "./interactions.ts";

type Rows = LogGathering["rows"];

/** Of pairs of a right and a wrong answer with equal times: how many it takes to tell, and how many may be astray. */
const LEAST_PAIRS = 50;
const MOST_ASTRAY = 0.02;

const tiesIn = (rows: number[], times: Float64Array): Generator<number[]> =>
  runsOf(rows, (one, other) => times[one] === times[other]);

export function areTiesSortedByResult(histories: number[][], { item, mark }: Rows, times: Float64Array): boolean {
  // By the result of the pair's second answer.
  const pairs = [0, 0];
  for (const rows of histories) {
    for (const tie of tiesIn(rows, times)) {
      // Tries at one question do go from wrong to right.
      if (tie.every((row) => item[row] === item[tie[0]])) continue;
      const met = [0, 0];
      for (const row of tie) {
        const result = Number(mark[row] === RIGHT);
        pairs[result] += met[1 - result];
        met[result]++;
      }
    }
  }
  const total = pairs[0] + pairs[1];
  return total >= LEAST_PAIRS && Math.min(...pairs) <= MOST_ASTRAY * total;
}

/** The same order for the same answers, whatever order they came in. */
export function shuffleTies(rows: number[], { item, mark }: Rows, times: Float64Array, student: string): number[] {
  const random = new Random(0, student);
  return [...tiesIn(rows, times)].flatMap((tie) =>
    random.shuffle(tie.sort((one, other) => item[one] - item[other] || mark[one] - mark[other])),
  );
}
