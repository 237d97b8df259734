import type { Scale } from "../../../core/studies/rubric.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import type { Column } from "../../shared/table/data-table.tsx";
import { scoreOn } from "../rating/answers.ts";
import { ANSWERS } from "../rating/rating-api.ts";

export const ASSIGNMENT = graphql(
  "fragment Rating on Assignment { id skipReason annotator { id pseudonym } answers { ...Said } }",
  [ANSWERS],
);

export type Assignment = ResultOf<typeof ASSIGNMENT>;

/** A rating's scores and comment, or why there is none. */
export function answerColumns(rubric: Scale[]): Column<Assignment, never>[] {
  return [
    ...rubric.map((scale) => ({
      header: scale.name,
      numeric: true,
      narrow: true,
      cell: ({ answers }: Assignment) => answers && scoreOn(answers, scale),
    })),
    {
      header: "Comment",
      cell: ({ answers, skipReason }) => (skipReason ? `Skipped: ${skipReason}` : answers?.comment || null),
    },
  ];
}
