import { sum } from "./descriptive.ts";

type Level = "nominal" | "ordinal";

function tally(values: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function nominalDistances(values: readonly number[]): number {
  return values.length ** 2 - sum([...tally(values).values()].map((count) => count ** 2));
}

/** The ordinal distance between two values is the squared gap between their mid-ranks among all of them. */
function ordinalDistancesAmong(all: readonly number[]): (values: readonly number[]) => number {
  const midRanks = new Map<number, number>();
  let below = 0;
  for (const [value, count] of [...tally(all)].sort(([one], [other]) => one - other)) {
    midRanks.set(value, below + count / 2);
    below += count;
  }
  return (values) => {
    const ranks = values.map((value) => midRanks.get(value) as number);
    const centre = sum(ranks) / ranks.length;
    return 2 * ranks.length * sum(ranks.map((rank) => (rank - centre) ** 2));
  };
}

/**
 * Agreement between raters: 1 is perfect and 0 is chance. A unit is the values that one item got, and counts only if it
 * has two or more. Null where those hold fewer than two different values, so that chance could not disagree either.
 */
export function krippendorffAlpha(units: number[][], level: Level): number | null {
  const pairable = units.filter((unit) => unit.length > 1);
  const all: number[] = [];
  for (const unit of pairable) for (const value of unit) all.push(value);
  if (new Set(all).size < 2) return null;
  const pairDistances = level === "nominal" ? nominalDistances : ordinalDistancesAmong(all);
  const disagreement = (values: readonly number[]): number => pairDistances(values) / (values.length - 1);
  return 1 - sum(pairable.map(disagreement)) / disagreement(all);
}
