import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";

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

export function checkedConditions({ conditions }: CheckedTraining): string[] {
  return conditions.filter(({ checks }) => checks).map(({ name }) => name);
}
