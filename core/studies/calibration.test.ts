import { describe, expect, it } from "vitest";
import {
  ACCURACY,
  FIVE_POINTS,
  type SimulatedDesign,
  simulateStudy,
  trueMean,
} from "../../test/support/simulated-studies.ts";
import { Random } from "../random.ts";
import { mean } from "../statistics/descriptive.ts";
import type { Estimate } from "../statistics/estimate.ts";
import { SIGNIFICANCE_LEVEL } from "../statistics/holm.ts";
import { type ConditionEffects, conditionEffects } from "./condition-effects.ts";

const STUDIES = 1000;
const TYPICAL = { rater: 0.1, position: 0.15, raterByCondition: 0.05, item: 0.2 };
const DIVIDED = { rater: 0.15, position: 0.1, raterByCondition: 0.2, item: 0.1 };

function analyse(design: Omit<SimulatedDesign, "raters" | "positions">): ConditionEffects[] {
  const random = new Random(1, JSON.stringify(design));
  return Array.from({ length: STUDIES }, () => {
    const observations = simulateStudy({ ...design, raters: 8, positions: 30 }, random);
    return conditionEffects(observations, Object.keys(design.lifts), design.scale.range);
  });
}

const share = (outcomes: boolean[]): number => mean(outcomes.map(Number));
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

function coverage(estimates: (Estimate | null)[], truth: number): number {
  return share(estimates.map((estimate) => (estimate?.low ?? NaN) <= truth && truth <= (estimate?.high ?? NaN)));
}

/** The mean width, over that of an interval which knew the true standard error. */
function relativeWidth(estimates: Estimate[], truth: number): number {
  const error = Math.sqrt(mean(estimates.map((estimate) => (estimate.mean - truth) ** 2)));
  return mean(estimates.map(({ low, high }) => (high ?? NaN) - (low ?? NaN))) / (2 * 1.96 * error);
}

describe.each([
  { name: "1–5, typical raters", scale: FIVE_POINTS, shares: TYPICAL, lift: 0.8 },
  { name: "1–5, divided raters", scale: FIVE_POINTS, shares: DIVIDED, lift: 0.8 },
  { name: "accuracy, typical raters", scale: ACCURACY, shares: TYPICAL, lift: -0.75 },
  { name: "accuracy, divided raters", scale: ACCURACY, shares: DIVIDED, lift: -0.75 },
])("1,000 studies of 8 raters and 30 positions: $name", ({ scale, shares, lift }) => {
  it.for([1, 3, 8, "uneven"] as const)("%s per item", async (ratersPerItem, { annotate }) => {
    const studies = analyse({ scale, shares, ratersPerItem, lifts: [0, 0, lift] });
    const [usual, lifted] = [trueMean(scale, 0), trueMean(scale, lift)];
    const differences = studies.map(({ contrasts }) => contrasts[1].difference);

    const meansCovered = Math.min(
      ...[usual, usual, lifted].map((truth, index) =>
        coverage(
          studies.map(({ means }) => means[index].estimate),
          truth,
        ),
      ),
    );
    const differenceCovered = coverage(differences, lifted - usual);
    const falsePositives = share(studies.map(({ contrasts }) => (contrasts[0].pValue ?? 0) < SIGNIFICANCE_LEVEL));
    const afterHolm = share(studies.map(({ contrasts }) => contrasts[0].significant));
    const power = share(studies.map(({ contrasts }) => contrasts[1].significant));
    const width = relativeWidth(differences, lifted - usual);
    const row = [meansCovered, differenceCovered, falsePositives, afterHolm, power].map(percent);
    await annotate(`| ${row.join(" | ")} | ${width.toFixed(2)} |`);

    expect(Math.min(meansCovered, differenceCovered)).toBeGreaterThanOrEqual(0.93);
    expect(Math.max(falsePositives, afterHolm)).toBeLessThanOrEqual(0.06);
    expect(width).toBeLessThan(ratersPerItem === 1 ? 1.5 : 1.3);
  });
});

it("seldom finds any difference among three equal conditions", async ({ annotate }) => {
  const studies = analyse({ scale: FIVE_POINTS, shares: DIVIDED, ratersPerItem: 3, lifts: [0, 0, 0] });
  const anyFound = share(studies.map(({ contrasts }) => contrasts.some(({ significant }) => significant)));
  await annotate(percent(anyFound));
  expect(anyFound).toBeLessThanOrEqual(0.06);
});

it("gains from pairing where positions differ widely and no rater sees one twice", () => {
  const shares = { rater: 0.05, position: 0.6, raterByCondition: 0.03, item: 0.07 };
  const studies = analyse({ scale: FIVE_POINTS, shares, ratersPerItem: 2, lifts: [0, 0, 0] });
  const differences = studies.map(({ contrasts }) => contrasts[0].difference);
  expect(coverage(differences, 0)).toBeGreaterThanOrEqual(0.93);
  expect(relativeWidth(differences, 0)).toBeLessThan(1.35);
});
