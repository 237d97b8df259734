import { type Enum, graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { JOB_STATE } from "../jobs/job-state.ts";
import { STUDY_SUMMARY } from "../study-results/study-summary.tsx";
import { CHECKED_TRAINING } from "./checks.ts";

export const TRAINING = graphql(
  `query TutorTraining($id: ID!) {
    tutorTraining(id: $id) {
      ...CheckedTraining
      status progress recipeName settings seed endpoint createdAt
      experiment { id name dataset { id } }
      adapter { id name }
      study { ...StudySummary }
      jobs { ...JobState dependencies { id } }
      tutors: conditions { id name downloadUrl }
      comparison { aspects { name values } }
      episodes { train { count } validation { count } heldOut { count } scoredBy searched cached }
      gates {
        styleAccuracy judge
        styles { name f1 examples }
        falseClaims { name f1 examples weight calibrationError }
      }
    }
  }`,
  [CHECKED_TRAINING, STUDY_SUMMARY, JOB_STATE],
);

export type Training = NonNullable<ResultOf<typeof TRAINING>["tutorTraining"]>;

export function familyOf({ settings }: Training): Enum<"RecipeFamily"> {
  return "baseModel" in settings ? "LANGUAGE_MODEL_TUTOR" : "COMPACT_TUTOR";
}

export const TRAIN_TUTORS = graphql(
  "mutation TrainTutors($input: TrainTutorsInput!) { trainTutors(input: $input) { id } }",
);
