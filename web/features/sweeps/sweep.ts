import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";

export const SWEEP = graphql(
  `query Sweep($id: ID!, $metric: String) {
    sweep(id: $id) {
      id name question status progress variedSettings metrics caveats
      dataset { id name provenance }
      jobs { id status canRetry isReused }
      experiments { id name status progress jobs { id isReused } }
      results(metric: $metric) {
        simulator settings isReference seeds finishedSeeds seedMeans seedDeviation adjustedPValue significant
        estimate { ...Interval }
        difference { ...Interval }
      }
    }
  }`,
  [ESTIMATE],
);

export type Sweep = NonNullable<ResultOf<typeof SWEEP>["sweep"]>;
export type SweepResult = Sweep["results"][number];
