import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Link, LinkButton } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { FoldMean } from "./fold-mean.tsx";
import { ModelLabel } from "./model-legend.tsx";
import { FOLD_MEAN } from "./tracing.ts";

const TRACINGS = graphql(
  `query Tracings($filter: TracingFilter, $sort: TracingSort, $first: Int, $after: String, $last: Int, $before: String) {
    tracings(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id name status progress provenance settings createdAt
        runs { id name metrics { auc { ...OverFolds } } }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [FOLD_MEAN, PAGE_INFO],
);

type Run = ResultOf<typeof TRACINGS>["tracings"]["nodes"][number]["runs"][number];

function highest(runs: Run[]): Run | undefined {
  const auc = ({ metrics }: Run): number => metrics?.auc.mean ?? 0;
  return runs.filter(({ metrics }) => metrics).sort((one, other) => auc(other) - auc(one))[0];
}

export function NewTracingButton({ datasetId }: { datasetId?: string }): ReactNode {
  if (!useIsLead()) return null;
  return (
    <LinkButton href={datasetId ? routes.newTracingOn(datasetId) : routes.newTracing} leftSection={<Plus size={14} />}>
      New tracing
    </LinkButton>
  );
}

export function TracingList({ datasetId }: { datasetId?: string }): ReactNode {
  const isLead = useIsLead();
  return (
    <ConnectionList
      label="tracings"
      scope={datasetId && "tracings"}
      query={TRACINGS}
      filters={[STATUS_FILTER]}
      variables={(list) => ({ filter: { datasetId, status: only(list.chosen(STATUS_FILTER)) } })}
      defaultSort={NEWEST_FIRST}
      columns={[
        {
          header: "Tracing",
          sortBy: "NAME",
          cell: ({ id, name, runs }) => (
            <Described description={runs.map((run) => run.name).join(", ")}>
              <Link href={routes.tracing(id)}>{name}</Link>
            </Described>
          ),
        },
        { header: "Status", sortBy: "STATUS", cell: (tracing) => <Status of={tracing} /> },
        { header: "Provenance", cell: ({ provenance }) => <ProvenanceBadge provenance={provenance} /> },
        { header: "Protocol", cell: ({ settings }) => `${settings.protocol}, ${settings.folds} folds` },
        {
          header: "Highest",
          cell: ({ runs }) => {
            const run = highest(runs);
            return run && <ModelLabel model={run.name} />;
          },
        },
        { header: "AUC", numeric: true, cell: ({ runs }) => <FoldMean of={highest(runs)?.metrics?.auc} /> },
        CREATED,
      ]}
      empty={
        <EmptyState title="No tracings yet" action={<NewTracingButton datasetId={datasetId} />}>
          {isLead
            ? "A tracing takes a log of who answered what, when, and whether they were right, and finds out which model best predicts the next answer."
            : "Ask a lead to launch a tracing, and this list will fill."}
        </EmptyState>
      }
    />
  );
}
