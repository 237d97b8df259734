import { Random } from "../random.ts";
import { type Estimate, estimateMean } from "../statistics/estimate.ts";
import { holm, SIGNIFICANCE_LEVEL } from "../statistics/holm.ts";
import { pairedPermutationTest } from "../statistics/permutation-test.ts";
import type { Metric } from "./run-summary.ts";

export interface System {
  name: string;
  /** By student, in the dataset's order. */
  scores: Map<string, Partial<Record<Metric, number | null>>>;
}

export interface Tested<Name> {
  metric: Name;
  system: string;
  baseline: string;
  difference: Estimate;
  perStudent: { studentId: string; difference: number }[];
  pValue: number;
  adjustedPValue: number;
  significant: boolean;
}

export type Contrast = Tested<"fidelity" | "responsiveness">;

type Pairing<Name> = Pick<Tested<Name>, "metric" | "system" | "baseline" | "perStudent">;

function pairedDifferences(
  one: System,
  itsMetric: Metric,
  other: System,
  othersMetric: Metric,
): Contrast["perStudent"] {
  return [...one.scores].flatMap(([studentId, scores]) => {
    const [score, baseline] = [scores[itsMetric] ?? null, other.scores.get(studentId)?.[othersMetric] ?? null];
    return score === null || baseline === null ? [] : [{ studentId, difference: score - baseline }];
  });
}

/** `rangeOf` gives the values that a difference can take. */
export function testFamily<Name extends string>(
  pairings: Pairing<Name>[],
  seed: number,
  rangeOf: (metric: Name) => [number, number] = () => [-1, 1],
): Tested<Name>[] {
  const tested = pairings.flatMap((pairing) => {
    const differences = pairing.perStudent.map(({ difference }) => difference);
    const difference = estimateMean(differences, rangeOf(pairing.metric));
    const random = new Random(seed, `${pairing.metric} ${pairing.system} ${pairing.baseline}`);
    return difference ? [{ ...pairing, difference, pValue: pairedPermutationTest(differences, random) }] : [];
  });
  const adjusted = holm(tested.map(({ pValue }) => pValue));
  return tested.map((contrast, index) => ({
    ...contrast,
    adjustedPValue: adjusted[index],
    significant: adjusted[index] <= SIGNIFICANCE_LEVEL,
  }));
}

/** `reference` against every other system on both metrics, corrected as one family. */
export function contrastSystems(reference: System, others: System[], seed: number): Contrast[] {
  const pairings = (["fidelity", "responsiveness"] as const).flatMap((metric) =>
    others.map((other) => ({
      metric,
      system: reference.name,
      baseline: other.name,
      perStudent: pairedDifferences(reference, metric, other, metric),
    })),
  );
  return testFamily(pairings, seed);
}

const CONDITIONS = {
  guidance: "responsiveness",
  "no guidance": "noGuidance",
  "shuffled guidance": "shuffledGuidance",
} as const;
const CONTROLS = [
  ["guidance", "no guidance"],
  ["guidance", "shuffled guidance"],
  ["shuffled guidance", "no guidance"],
] as const;

/** Whether it is what the guidance says that helps, and not just being told to think again. */
export function contrastControls(reference: System, seed: number): Contrast[] {
  const pairings = CONTROLS.map(([system, baseline]) => ({
    metric: "responsiveness" as const,
    system,
    baseline,
    perStudent: pairedDifferences(reference, CONDITIONS[system], reference, CONDITIONS[baseline]),
  }));
  return testFamily(pairings, seed);
}
