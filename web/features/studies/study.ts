import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { SCALE } from "../rating/rating-api.ts";

export const STUDY = graphql(
  `query Study($id: ID!) {
    study(id: $id) {
      id name state isUnblinded unblindedEarlyAt hasSyntheticPositions exportUrl obstacle
      instructions studentProfile ratersPerItem itemsPerAnnotator attentionCheckEvery holdMinutes seed
      experiment { id name }
      rubric { ...RubricScale }
      conditions { id name source itemCount }
      giveaways { kind condition explanation excerpt itemIds }
      events { id createdAt actor action }
    }
  }`,
  [SCALE],
);

export type Study = NonNullable<ResultOf<typeof STUDY>["study"]>;

export const UPDATE_STUDY = graphql(`
  mutation UpdateStudy($id: ID!, $input: StudyInput!) { updateStudy(id: $id, input: $input) { id } }
`);

const POLL_MS = 3000;

/** A paused study still takes the items that annotators have in hand. */
export function pollIntervalOf({ state }: Pick<Study, "state">): number {
  return state === "OPEN" || state === "PAUSED" ? POLL_MS : 0;
}
