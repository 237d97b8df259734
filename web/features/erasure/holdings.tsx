import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { countOf, formatCount } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { routes } from "../../shared/routes.ts";
import { Described } from "../../shared/table/columns.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";

export const HOLDING = graphql(`
  fragment HoldingCounts on Holding {
    dataset { id name } pseudonyms answers poolAnswers adapters results studyPositions cachedReplies withdrawnJobs
  }
`);
export type Holding = ResultOf<typeof HOLDING>;

const COUNTS = {
  answers: "Answers",
  poolAnswers: "In the pool",
  adapters: "Adapters",
  results: "Results",
  studyPositions: "Study positions",
  cachedReplies: "Cached replies",
} as const;

const DATASET: Column<Holding> = {
  header: "Dataset",
  cell: ({ dataset, pseudonyms, withdrawnJobs }) => (
    <Described
      whole
      description={
        <>
          {pseudonyms.length > 0 ? `As ${pseudonyms.join(", ")}.` : "Not one of its students."}
          {withdrawnJobs.length > 0 &&
            ` ${countOf(withdrawnJobs.length, "job")} learned from them: ${[...new Set(withdrawnJobs)].join("; ")}.`}
        </>
      }
    >
      {dataset ? <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link> : "Deleted since"}
    </Described>
  ),
};

/** What each dataset holds, or held, of one person. */
export function Holdings({ holdings, last }: { holdings: Holding[]; last?: Column<Holding> }): ReactNode {
  const counts = (Object.keys(COUNTS) as (keyof typeof COUNTS)[])
    .filter((key) => holdings.some((holding) => holding[key] !== 0))
    .map<Column<Holding>>((key) => ({
      header: COUNTS[key],
      numeric: true,
      cell: ({ [key]: count }) => (count === null ? "Not known" : formatCount(count)),
    }));
  const columns = [DATASET, ...counts, ...(last ? [last] : [])];
  return (
    <DataTable label="datasets" columns={columns} rows={holdings} rowKey={(row) => String(holdings.indexOf(row))} />
  );
}

export function describeMentions(mentions: { place: string; rows: number }[]): string {
  return mentions.map(({ place, rows }) => `${place} (${formatCount(rows)})`).join(", ");
}
