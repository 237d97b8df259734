"use client";

import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { formatCount } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { DOMAIN_FILTER, unitsOf } from "../../shared/domains.ts";
import { ListPage } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { BulkLabels } from "../labels/bulk-labels.tsx";
import { ARCHIVED_FILTER, LABELS, LabelBadges } from "../labels/labels.tsx";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { contentOf } from "./content.ts";
import { LichessButton } from "./lichess-form.tsx";

const DATASETS = graphql(
  `query Datasets($filter: DatasetFilter, $sort: DatasetSort, $first: Int, $after: String, $last: Int, $before: String) {
    datasets(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id name labels { ...Labelled } version newerVersion { id } kind domain status provenance studentCount createdAt report { format read leakage } pool { singleTurn } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO, LABELS],
);

export function DatasetsPage(): ReactNode {
  return (
    <ListPage
      title="Datasets"
      description="Records split into a pool and each student's training and test sets, and answer logs for knowledge tracing. A dataset never changes once it is imported: new records make a new version."
      actions={<LichessButton />}
    >
      <ConnectionList
        label="datasets"
        query={DATASETS}
        filters={[STATUS_FILTER, DOMAIN_FILTER, ARCHIVED_FILTER]}
        bulkActions={(ids, clear) => <BulkLabels ids={ids} onArchived={clear} />}
        variables={(list) => ({
          filter: {
            archived: list.chosen(ARCHIVED_FILTER),
            domain: list.chosen(DOMAIN_FILTER),
            status: only(list.chosen(STATUS_FILTER)),
          },
        })}
        defaultSort={NEWEST_FIRST}
        columns={[
          {
            header: "Dataset",
            sortBy: "NAME",
            cell: ({ id, name, labels, report }) => (
              <>
                <Link href={routes.dataset(id)}>{name}</Link> <LabelBadges labels={labels} />
                {Boolean(report?.leakage.length) && <Caveat>Leakage was found.</Caveat>}
              </>
            ),
          },
          {
            header: "Version",
            cell: ({ version, newerVersion }) => (newerVersion ? `${version}, superseded` : version),
          },
          { header: "Import", cell: (dataset) => <Status of={dataset} /> },
          { header: "Holds", cell: contentOf },
          { header: "Provenance", cell: ({ provenance }) => <ProvenanceBadge provenance={provenance} /> },
          {
            header: "Students",
            sortBy: "STUDENT_COUNT",
            numeric: true,
            cell: ({ studentCount }) => formatCount(studentCount),
          },
          {
            header: "Read",
            numeric: true,
            cell: ({ report, domain }) => report && `${formatCount(report.read)} ${unitsOf(domain, report.format)}`,
          },
          { header: "Pool records", numeric: true, cell: ({ pool }) => pool && formatCount(pool.singleTurn) },
          CREATED,
        ]}
        empty={<NothingLaunched title="No datasets yet" />}
      />
    </ListPage>
  );
}
