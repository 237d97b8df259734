import { Code } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ESTIMATE, Mean } from "../../shared/display/estimate.tsx";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { NothingLaunched } from "../launch/launch-button.tsx";

const EXPERIMENTS = graphql(
  `query Experiments($filter: ExperimentFilter, $sort: ExperimentSort, $first: Int, $after: String, $last: Int, $before: String) {
    experiments(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id name question status progress provenance recipeName createdAt
        runs { id name metrics { fidelity { ...Interval } responsiveness { ...Interval } } }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [ESTIMATE, PAGE_INFO],
);

export function ExperimentList({ datasetId }: { datasetId?: string }): ReactNode {
  return (
    <ConnectionList
      label="experiments"
      scope={datasetId && "experiments"}
      query={EXPERIMENTS}
      filters={[STATUS_FILTER]}
      variables={(list) => ({ filter: { datasetId, status: only(list.chosen(STATUS_FILTER)) } })}
      defaultSort={NEWEST_FIRST}
      columns={[
        {
          header: "Experiment",
          sortBy: "NAME",
          cell: ({ id, name, question }) => (
            <Described description={question}>
              <Link href={routes.experiment(id)}>{name}</Link>
            </Described>
          ),
        },
        { header: "Status", sortBy: "STATUS", cell: (experiment) => <Status of={experiment} /> },
        { header: "Recipe", cell: ({ recipeName }) => <Code>{recipeName}</Code> },
        { header: "Provenance", cell: ({ provenance }) => <ProvenanceBadge provenance={provenance} /> },
        { header: "Fidelity", numeric: true, cell: ({ runs }) => <Mean of={runs.at(0)?.metrics?.fidelity} /> },
        {
          header: "Responsiveness",
          numeric: true,
          cell: ({ runs }) => <Mean of={runs.at(0)?.metrics?.responsiveness} />,
        },
        CREATED,
      ]}
      empty={<NothingLaunched title="No experiments yet" datasetId={datasetId} />}
    />
  );
}
