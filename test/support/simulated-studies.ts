/** Synthetic rating studies whose true means are known. */
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import type { Random } from "../../core/random.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import type { Observation } from "../../core/studies/observation.ts";

/** A rating is the lowest value plus the number of `cuts` that a normal impression, of variance 1, exceeds. */
export interface SimulatedScale {
  range: [number, number];
  cuts: number[];
}

/** A mean of 3 and a standard deviation of 1. */
export const FIVE_POINTS: SimulatedScale = { range: [1, 5], cuts: [-1.55, -0.52, 0.52, 1.55] };
/** A mean of 0.9. */
export const ACCURACY: SimulatedScale = { range: [0, 1], cuts: [-1.2816] };

/** Shares of the impression's variance. The rest is noise. */
export type Shares = Record<"rater" | "position" | "raterByCondition" | "item", number>;

export interface SimulatedDesign {
  scale: SimulatedScale;
  shares: Shares;
  raters: number;
  positions: number;
  /** "uneven" gives each item from one to all of the raters, of whom the first are far busier than the last. */
  ratersPerItem: number | "uneven";
  /** How far each condition moves the impression. Conditions are named by their index. */
  lifts: number[];
}

const normalCdf = (value: number): number => tCdf(value, 1e7);

export function trueMean({ range, cuts }: SimulatedScale, lift: number): number {
  return range[0] + sum(cuts.map((cut) => normalCdf(lift - cut)));
}

/** Evens out each condition's load, and shows a rater a position again only if too few others are left. */
function chooseRaters(design: SimulatedDesign, load: number[], seen: number[], random: Random): number[] {
  const { raters, ratersPerItem } = design;
  const uneven = ratersPerItem === "uneven";
  const costs = load.map((items, rater) =>
    uneven ? random.next() * (rater + 1) : seen[rater] * design.positions + items + random.next(),
  );
  const cheapestFirst = [...costs.keys()].sort((one, other) => costs[one] - costs[other]);
  return cheapestFirst.slice(0, uneven ? 1 + Math.floor(raters * random.next() ** 2) : ratersPerItem);
}

export function simulateStudy(design: SimulatedDesign, random: Random): Observation[] {
  const { scale, shares, raters, positions, lifts } = design;
  const draw = (share: number): number => Math.sqrt(share) * random.normal();
  const perRater = (value: () => number): number[] => Array.from({ length: raters }, value);
  const noise = 1 - sum(Object.values(shares));
  const leniency = perRater(() => draw(shares.rater));
  const tastes = lifts.map(() => perRater(() => draw(shares.raterByCondition)));
  const loads = lifts.map(() => perRater(() => 0));

  const observations: Observation[] = [];
  for (let position = 0; position < positions; position++) {
    const ease = draw(shares.position);
    const seen = perRater(() => 0);
    for (const condition of random.shuffle([...lifts.keys()])) {
      const quality = lifts[condition] + ease + draw(shares.item);
      for (const rater of chooseRaters(design, loads[condition], seen, random)) {
        loads[condition][rater]++;
        seen[rater]++;
        const impression = quality + leniency[rater] + tastes[condition][rater] + draw(noise);
        const value = scale.range[0] + scale.cuts.filter((cut) => impression > cut).length;
        observations.push({ rater: `${rater}`, position: `${position}`, condition: `${condition}`, value });
      }
    }
  }
  return observations;
}
