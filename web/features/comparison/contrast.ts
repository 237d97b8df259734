import { graphql } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";

export const CONTRAST = graphql(
  `fragment PairedDifference on Contrast {
    metric system baseline pValue adjustedPValue significant
    difference { ...Interval }
    perStudent { difference student { id pseudonym } }
  }`,
  [ESTIMATE],
);
