import { Badge, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { ESTIMATE, Mean } from "../../shared/display/estimate.tsx";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { DOMAIN_FILTER, DOMAINS } from "../../shared/domains.ts";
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
        dataset { id domain }
        runs { id name caveat metrics { fidelity { ...Interval } responsiveness { ...Interval } } }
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
      filters={datasetId ? [STATUS_FILTER] : [STATUS_FILTER, DOMAIN_FILTER]}
      variables={(list) => ({
        filter: { datasetId, domain: list.chosen(DOMAIN_FILTER), status: only(list.chosen(STATUS_FILTER)) },
      })}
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
        !datasetId && {
          header: "Domain",
          cell: ({ dataset }) => <Badge color="gray">{DOMAINS[dataset.domain].name}</Badge>,
        },
        { header: "Provenance", cell: ({ provenance }) => <ProvenanceBadge provenance={provenance} /> },
        {
          header: "Simulator",
          cell: ({ runs: [run], recipeName }) => (
            <>
              {run?.name}
              <Text size="xs" c="dimmed" maw={140} truncate>
                {recipeName}
              </Text>
              <Caveat>{run?.caveat}</Caveat>
            </>
          ),
        },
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
