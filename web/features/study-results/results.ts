import type { ReportRequest } from "../../../core/reports/request.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { SCALE } from "../rating/rating-api.ts";
import { AGREEMENT } from "./agreement-table.tsx";

export const RESULTS = graphql(
  `query StudyResults($id: ID!, $subset: RatingSubset) {
    study(id: $id) {
      id
      results(subset: $subset) {
        provenances verdict notes ratings positions
        scales {
          scale { ...RubricScale }
          conditions { condition estimate { ...Interval } distribution }
          contrasts { condition baseline difference { ...Interval } pValue adjustedPValue significant }
          agreement { ...Alpha }
        }
        raters {
          annotator { id pseudonym chessRating }
          ratings medianSeconds checksPassed checksFailed
          leniency { scale value }
        }
      }
    }
  }`,
  [SCALE, ESTIMATE, AGREEMENT],
);

export type Results = NonNullable<NonNullable<ResultOf<typeof RESULTS>["study"]>["results"]>;

export interface ResultsProps {
  results: Results;
  source: QuerySource;
  report: ReportRequest;
}
