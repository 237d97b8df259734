/** A sweep's statistics. The student is the unit, so seeds are averaged within a student before anything else. */
import { testFamily } from "../comparison/contrasts.ts";
import { mean, variance } from "../statistics/descriptive.ts";
import { type Estimate, estimateMean } from "../statistics/estimate.ts";
import { describePoint, type Settings } from "./grid.ts";

type Range = [min: number, max: number];
const SHARE: Range = [0, 1];

export const SWEEP_METRICS = {
  fidelity: { label: "Fidelity", range: SHARE },
  responsiveness: { label: "Responsiveness", range: SHARE },
  topThree: { label: "Top 3", range: SHARE },
  logLikelihood: { label: "Log-likelihood", range: [-Infinity, 0] },
  answerStated: { label: "Responsiveness, answer stated", range: SHARE },
  answerWithheld: { label: "Responsiveness, answer withheld", range: SHARE },
  noGuidance: { label: "Control: no guidance", range: SHARE },
  shuffledGuidance: { label: "Control: shuffled guidance", range: SHARE },
} satisfies Record<string, { label: string; range: Range }>;
export type SweepMetric = keyof typeof SWEEP_METRICS;
export const SWEEP_METRIC_NAMES = Object.keys(SWEEP_METRICS) as SweepMetric[];

/** One seed's scores by student, or null until its run has succeeded. */
export interface Trial {
  seed: number;
  scores: Map<string, number> | null;
}

/** One simulator at one point of the grid. */
export interface Cell {
  simulator: string;
  settings: Settings;
  isReference: boolean;
  trials: Trial[];
}

export interface CellResult extends Omit<Cell, "trials"> {
  seeds: number;
  finishedSeeds: number;
  estimate: Estimate | null;
  seedMeans: number[];
  seedDeviation: number | null;
  difference: Estimate | null;
  pValue: number | null;
  adjustedPValue: number | null;
  significant: boolean;
}

/** Only students who have a score under every seed. One unfinished trial therefore leaves nobody. */
function scoresByStudent(trials: Trial[]): Map<string, number[]> {
  const students = [...(trials[0]?.scores?.keys() ?? [])];
  const rows = students.map((id): [string, number[]] => [id, trials.flatMap(({ scores }) => scores?.get(id) ?? [])]);
  return new Map(rows.filter(([, scores]) => scores.length === trials.length));
}

const finished = ({ trials }: Cell): Trial[] => trials.filter(({ scores }) => scores);
const nameOf = ({ simulator, settings }: Cell): string => `${simulator} at ${describePoint(settings)}`;

/** Over the seeds that both have, which are all of them unless an experiment has been deleted. */
function differencesFrom(reference: Cell, cell: Cell): { studentId: string; difference: number }[] {
  if ([reference, cell].some((each) => finished(each).length < each.trials.length)) return [];
  const shared = (one: Cell, other: Cell): Map<string, number[]> =>
    scoresByStudent(one.trials.filter(({ seed }) => other.trials.some((trial) => trial.seed === seed)));
  const baselines = shared(reference, cell);
  return [...shared(cell, reference)].flatMap(([studentId, scores]) => {
    const baseline = baselines.get(studentId);
    return baseline ? [{ studentId, difference: mean(scores) - mean(baseline) }] : [];
  });
}

/** Each cell is set against its own simulator at the reference point, and all those tests are corrected together. */
export function summarizeSweep(metric: SweepMetric, cells: Cell[], seed: number): CellResult[] {
  const [min, max] = SWEEP_METRICS[metric].range;
  const pairings = cells.flatMap((cell) => {
    const reference = cells.find(({ simulator, isReference }) => isReference && simulator === cell.simulator);
    if (!reference || cell.isReference) return [];
    const perStudent = differencesFrom(reference, cell);
    return [{ metric, system: nameOf(cell), baseline: nameOf(reference), perStudent }];
  });
  const tests = testFamily(pairings, seed, () => [min - max, max - min]);

  return cells.map((cell) => {
    const { trials, ...identity } = cell;
    const students = [...scoresByStudent(trials).values()];
    const seedMeans = students.length > 0 ? trials.map((_, index) => mean(students.map((own) => own[index]))) : [];
    const test = tests.find(({ system }) => system === nameOf(cell));
    return {
      ...identity,
      seeds: trials.length,
      finishedSeeds: finished(cell).length,
      estimate: estimateMean(students.map(mean), [min, max]),
      seedMeans,
      seedDeviation: seedMeans.length > 1 ? Math.sqrt(variance(seedMeans)) : null,
      difference: test?.difference ?? null,
      pValue: test?.pValue ?? null,
      adjustedPValue: test?.adjustedPValue ?? null,
      significant: test?.significant ?? false,
    };
  });
}
