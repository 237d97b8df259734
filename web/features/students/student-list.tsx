import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { formatCount } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import type { Domain } from "../../shared/domains.ts";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { ConnectionList, OLDEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { titleOf } from "../datasets/content.ts";
import { NothingLaunched } from "../launch/launch-button.tsx";

const STUDENTS = graphql(
  `query Students($filter: StudentFilter, $sort: StudentSort, $first: Int, $after: String, $last: Int, $before: String) {
    students(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id pseudonym outsideName rating dataset { id name version provenance } train { singleTurn guided } test { singleTurn guided } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export function StudentList({ dataset }: { dataset?: { id: string; domain: Domain } }): ReactNode {
  const datasetId = dataset?.id;
  const isLead = useIsLead();
  return (
    <ConnectionList
      label="students"
      query={STUDENTS}
      variables={() => ({ filter: { datasetId } })}
      defaultSort={OLDEST_FIRST}
      columns={[
        {
          header: "Student",
          sortBy: "PSEUDONYM",
          cell: ({ id, pseudonym }) => <Link href={routes.student(id)}>{pseudonym}</Link>,
        },
        isLead && { header: "Outside name", cell: ({ outsideName }) => outsideName },
        !datasetId && {
          header: "Dataset",
          sortBy: "CREATED_AT",
          cell: ({ dataset }) => <Link href={routes.dataset(dataset.id)}>{titleOf(dataset)}</Link>,
        },
        !datasetId && {
          header: "Provenance",
          cell: ({ dataset }) => <ProvenanceBadge provenance={dataset.provenance} />,
        },
        (!dataset || dataset.domain === "CHESS") && {
          header: dataset ? "Rating" : "Chess rating",
          sortBy: "RATING",
          numeric: true,
          cell: ({ rating }) => rating,
        },
        {
          header: "Training records",
          sortBy: "TRAIN_RECORDS",
          numeric: true,
          cell: ({ train }) => formatCount(train.singleTurn),
        },
        { header: "Guided training", numeric: true, cell: ({ train }) => formatCount(train.guided) },
        {
          header: "Test records",
          sortBy: "TEST_RECORDS",
          numeric: true,
          cell: ({ test }) => formatCount(test.singleTurn),
        },
        { header: "Guided test", numeric: true, cell: ({ test }) => formatCount(test.guided) },
      ]}
      empty={<NothingLaunched title="No students yet" />}
    />
  );
}
