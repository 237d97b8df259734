import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { JOB_STATE } from "../jobs/job-state.ts";

export const EXPERIMENT = graphql(
  `query Experiment($id: ID!) {
    experiment(id: $id) {
      id name question status progress provenance isDemo recipeName settings seed createdAt
      dataset { id name studentCount contentHash }
      runs { id name status protocol }
      jobs { ...JobState dependencies { id } }
    }
  }`,
  [JOB_STATE],
);

export type Experiment = NonNullable<ResultOf<typeof EXPERIMENT>["experiment"]>;
