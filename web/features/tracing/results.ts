import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";
import { FOLD_MEAN } from "./tracing.ts";

export const RESULTS = graphql(
  `query TracingComparison($id: ID!, $reference: String) {
    tracing(id: $id) {
      id
      comparison(reference: $reference) {
        provenance complete verdict notes
        systems {
          id name description
          metrics {
            auc { ...OverFolds } accuracy { ...OverFolds } loss { ...OverFolds }
            answers calibration { predicted observed answers }
          }
          folds { id number result { auc accuracy loss epoch parameters } }
        }
        contrasts { metric system baseline pValue adjustedPValue significant difference { ...Interval } }
        published { provenance source rows { dataset model auc sd } }
      }
    }
  }`,
  [FOLD_MEAN, ESTIMATE],
);

export type Results = NonNullable<ResultOf<typeof RESULTS>["tracing"]>["comparison"];
export type System = Results["systems"][number];
