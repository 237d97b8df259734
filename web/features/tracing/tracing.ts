import { TRACING_MODEL_NAMES } from "../../../core/tracing/settings.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { seriesColor } from "../../shared/plot/series.tsx";
import { JOB_STATE, type JobState } from "../jobs/job-state.ts";

export const TRACING = graphql(
  `query Tracing($id: ID!) {
    tracing(id: $id) {
      id name status progress provenance settings createdAt
      dataset { id name studentCount contentHash importJob { ...JobState } answerLog { answers items skills timeless } }
      runs {
        id name status
        folds { id number onnxPath result { auc accuracy loss epoch parameters } job { ...JobState } }
      }
    }
  }`,
  [JOB_STATE],
);

export type Tracing = NonNullable<ResultOf<typeof TRACING>["tracing"]>;

export const FOLD_MEAN = graphql("fragment OverFolds on FoldMean { mean sd low high n }");

/** A model has one colour in every tracing. */
export function modelColor(model: string): string {
  return seriesColor((TRACING_MODEL_NAMES as string[]).indexOf(model));
}

export function testedModels({ runs }: Tracing): string[] {
  return runs.filter(({ status }) => status === "SUCCEEDED").map(({ name }) => name);
}

export function jobsOf({ dataset, runs }: Tracing): JobState[] {
  return [dataset.importJob, ...runs.flatMap(({ folds }) => folds.map(({ job }) => job))];
}
