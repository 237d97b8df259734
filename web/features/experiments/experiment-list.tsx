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
import { useIsLead } from "../../shared/session.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { type Filter, only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { StaleBadge } from "../datasets/stale.tsx";
import { BulkLabels } from "../labels/bulk-labels.tsx";
import { ARCHIVED_FILTER, LABELS, LabelBadges } from "../labels/labels.tsx";
import { NothingLaunched } from "../launch/launch-button.tsx";

const EXPERIMENTS = graphql(
  `query Experiments($filter: ExperimentFilter, $sort: ExperimentSort, $first: Int, $after: String, $last: Int, $before: String) {
    experiments(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id name question status progress provenance recipeName createdAt isStale labels { ...Labelled }
        dataset { id domain }
        runs { id name caveat metrics { fidelity { ...Interval } responsiveness { ...Interval } } }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [ESTIMATE, LABELS, PAGE_INFO],
);

const SWEEP_FILTER: Filter = {
  name: "sweeps",
  label: "Points of sweeps",
  any: "Outside sweeps",
  choices: [{ value: "included", label: "In sweeps or not" }],
};

export function ExperimentList({ datasetId }: { datasetId?: string }): ReactNode {
  const isLead = useIsLead();
  const scope = datasetId && "experiments";
  return (
    <ConnectionList
      label="experiments"
      scope={scope}
      query={EXPERIMENTS}
      filters={[STATUS_FILTER, ...(datasetId ? [] : [DOMAIN_FILTER]), SWEEP_FILTER, ARCHIVED_FILTER]}
      variables={(list) => ({
        filter: {
          datasetId,
          domain: list.chosen(DOMAIN_FILTER),
          status: only(list.chosen(STATUS_FILTER)),
          inSweep: list.chosen(SWEEP_FILTER) ? undefined : false,
          archived: list.chosen(ARCHIVED_FILTER),
        },
      })}
      defaultSort={NEWEST_FIRST}
      columns={[
        {
          header: "Experiment",
          sortBy: "NAME",
          cell: ({ id, name, question, isStale, labels }) => (
            <Described description={question}>
              <Link href={routes.experiment(id)}>{name}</Link> <StaleBadge isStale={isStale} />
              <LabelBadges labels={labels} />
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
      bulkActions={isLead && ((ids, clear) => <BulkLabels ids={ids} onArchived={clear} scope={scope} />)}
      empty={<NothingLaunched title="No experiments yet" datasetId={datasetId} />}
    />
  );
}
