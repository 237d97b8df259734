/** The automatic checks of tutor conditions, set against each other. The student is the unit, as everywhere. */
import { type Tested, testFamily } from "../comparison/contrasts.ts";
import { CHECKS, type Check } from "../jobs/tutoring.ts";
import { type Estimate, estimateMean } from "../statistics/estimate.ts";
import { NO_RL } from "./conditions.ts";

export interface CheckedCondition {
  name: string;
  /** By student, in the dataset's order. */
  means: Map<string, Record<Check, number>>;
}

export type CheckContrast = Tested<Check>;

const SHARES: Check[] = ["falseClaims", "statesAnswer"];

export function summarizeChecks({ means }: CheckedCondition): Record<Check, Estimate | null> {
  const estimates = CHECKS.map((check) => {
    const values = [...means.values()].map((own) => own[check]);
    return [check, estimateMean(values, SHARES.includes(check) ? [0, 1] : undefined)];
  });
  return Object.fromEntries(estimates);
}

/** Each condition against every earlier one, on every check, corrected as one family. */
export function contrastChecks(conditions: CheckedCondition[], seed: number): CheckContrast[] {
  const pairs = conditions.flatMap((system, index) => conditions.slice(0, index).map((other) => [system, other]));
  const pairings = pairs.flatMap(([system, baseline]) =>
    CHECKS.map((metric) => ({
      metric,
      system: system.name,
      baseline: baseline.name,
      perStudent: [...system.means].flatMap(([studentId, own]) => {
        const other = baseline.means.get(studentId);
        return other ? [{ studentId, difference: own[metric] - other[metric] }] : [];
      }),
    })),
  );
  return testFamily(pairings, seed, (metric) => (SHARES.includes(metric) ? [-1, 1] : [-Infinity, Infinity]));
}

function findingOf(system: string, contrasts: CheckContrast[]): string {
  const direction = (check: Check): number => {
    const contrast = contrasts.find((each) => each.system === system && each.metric === check);
    return contrast?.significant ? Math.sign(contrast.difference.mean) : 0;
  };
  const reward = [
    "earns less held-out reward than",
    "cannot be told, on held-out reward, from",
    "earns more held-out reward than",
  ];
  const warnings = [
    direction("reward") > 0 &&
      direction("centipawnGain") <= 0 &&
      "The rise may come from the gates alone: it is not matched by a clearly better move.",
    direction("statesAnswer") > 0 && "It gives the answer away more often.",
    direction("falseClaims") > 0 && "It makes false claims more often.",
    direction("centipawnGain") < 0 && "The simulator's move improves less.",
    direction("auditorGain") < 0 && "A simulator that it was not trained against gains less from it.",
    direction("centipawnGain") > 0 &&
      direction("auditorGain") === 0 &&
      "Its centipawn gain does not show under a simulator that it was not trained against.",
  ];
  return [`${system} ${reward[direction("reward") + 1]} ${NO_RL}.`, ...warnings.filter(Boolean)].join(" ");
}

/** What RL changed, in plain words. */
export function checkVerdict(contrasts: CheckContrast[]): string {
  const againstStart = contrasts.filter(({ baseline }) => baseline === NO_RL);
  const systems = [...new Set(againstStart.map(({ system }) => system))];
  return systems.map((system) => findingOf(system, againstStart)).join(" ") || "There is nothing to compare yet.";
}
