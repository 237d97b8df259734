import type { Check } from "../../../core/jobs/tutoring.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";
import { formatDecimal, formatShare } from "../../shared/display/format.ts";

export const CHECKED_TRAINING = graphql(
  `fragment CheckedTraining on TutorTraining {
    id name
    conditions {
      id name
      checks {
        reward { ...Interval }
        centipawnGain { ...Interval }
        auditorGain { ...Interval }
        falseClaims { ...Interval }
        statesAnswer { ...Interval }
      }
    }
    comparison {
      provenance verdict notes confounds
      contrasts { metric system baseline difference { ...Interval } pValue adjustedPValue significant }
    }
  }`,
  [ESTIMATE],
);

export type CheckedTraining = ResultOf<typeof CHECKED_TRAINING>;

interface Wording {
  name: string;
  meaning: string;
  format: (value: number) => string;
  lowerIsBetter?: boolean;
}

export const formatCentipawns = (centipawns: number): string => formatDecimal(centipawns, 0);

export const CHECK_WORDING: Record<Check, Wording> = {
  reward: { name: "Held-out reward", meaning: "StudentSim's, for every condition", format: formatShare },
  centipawnGain: { name: "Centipawn gain", meaning: "The simulator's second try", format: formatCentipawns },
  auditorGain: {
    name: "Gain under the auditor",
    meaning: "A simulator never trained against",
    format: formatCentipawns,
  },
  falseClaims: {
    name: "False claims",
    meaning: "Share that the board denies",
    format: formatShare,
    lowerIsBetter: true,
  },
  statesAnswer: {
    name: "Answer given away",
    meaning: "Share naming a better move",
    format: formatShare,
    lowerIsBetter: true,
  },
};

export function checkedConditions({ conditions }: CheckedTraining): string[] {
  return conditions.filter(({ checks }) => checks).map(({ name }) => name);
}
