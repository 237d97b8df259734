import type { Check } from "../../core/jobs/tutoring.ts";
import type { Estimate } from "../../core/statistics/estimate.ts";
import type { Aspect } from "../../core/tutoring/conditions.ts";
import { type Contrast, contrastTable, ESTIMATE, withInterval } from "./comparison-report.ts";
import { table } from "./output.ts";

const HEADINGS: Record<Check, string> = {
  reward: "Reward",
  centipawnGain: "Centipawn gain",
  auditorGain: "… under another simulator",
  falseClaims: "False claims",
  statesAnswer: "States the answer",
};
const CHECKS = Object.keys(HEADINGS) as Check[];

export const TRAINING_FIELDS = `
  id recipeName seed study { id }
  episodes { scoredBy train { count } validation { count } heldOut { count } searched cached }
  gates { styleAccuracy styles { name f1 } falseClaims { name f1 weight calibrationError } judge }
  conditions { name checks { ${CHECKS.map((check) => `${check} ${ESTIMATE}`).join(" ")} } }
  comparison {
    provenance verdict notes confounds aspects { name values }
    contrasts { metric system baseline difference ${ESTIMATE} pValue adjustedPValue significant }
  }`;

export interface Training {
  study: { id: string } | null;
  episodes: { scoredBy: string; heldOut: { count: number } };
  gates: { styleAccuracy: number; falseClaims: { name: string; f1: number }[] } | null;
  conditions: { name: string; checks: Record<Check, Estimate> }[];
  comparison: {
    provenance: string;
    verdict: string;
    notes: string[];
    confounds: string[];
    aspects: Aspect[];
    contrasts: Contrast[];
  };
}

export function trainingDocument({ conditions, comparison, ...training }: Training): {
  systems: object[];
  tutors: object;
} {
  const provenance = comparison.provenance.toLowerCase();
  return {
    systems: conditions.map(({ name, checks }) => ({ name, family: "tutor", provenance, metrics: checks })),
    tutors: { ...training, ...comparison, provenance },
  };
}

export function trainingText({ study, episodes, gates, conditions, comparison }: Training): string {
  const { provenance, aspects, contrasts, verdict, confounds, notes } = comparison;
  const names = conditions.map(({ name }) => name);
  const data = provenance === "SYNTHETIC" ? "synthetic" : "real";
  const f1s = gates?.falseClaims.map(({ name, f1 }) => `${name} ${f1.toFixed(2)}`).join(", ");
  return [
    `Automatic checks, which are not ratings, on ${episodes.heldOut.count} held-out ${data} mistakes scored by ${episodes.scoredBy}. Means over students, with 95% intervals.`,
    table(
      ["Tutor", ...names],
      [
        ...aspects.map(({ name, values }) => [name, ...values]),
        ...CHECKS.map((check) => [HEADINGS[check], ...conditions.map(({ checks }) => withInterval(checks[check]))]),
      ],
    ),
    contrastTable(contrasts),
    verdict,
    ...confounds,
    ...(gates ? [`Gates: style accuracy ${gates.styleAccuracy.toFixed(2)}. F1: ${f1s}.`] : []),
    ...notes,
    study ? `The blind study is drafted, as ${study.id}.` : "No study could be drafted: the tutors wrote nothing.",
  ].join("\n");
}
