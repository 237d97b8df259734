import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { countOf, formatShare } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { NothingLaunched } from "../launch/launch-button.tsx";

const RESULTS = graphql(
  `query StudentResults($filter: StudentResultFilter, $sort: StudentResultSort, $first: Int, $after: String, $last: Int, $before: String) {
    studentResults(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id createdAt fidelity responsiveness missingAnswers
        run { id name protocol provenance experiment { id name } }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export function StudentResults({ studentId }: { studentId: string }): ReactNode {
  return (
    <ConnectionList
      label="results"
      scope="results"
      query={RESULTS}
      variables={() => ({ filter: { studentId } })}
      defaultSort={NEWEST_FIRST}
      columns={[
        {
          header: "Simulator",
          cell: ({ run, missingAnswers }) => (
            <>
              {run.name}
              {missingAnswers > 0 && (
                <Caveat>{`The scores leave out ${countOf(missingAnswers, "missing answer")}.`}</Caveat>
              )}
            </>
          ),
        },
        {
          header: "Experiment",
          cell: ({ run: { experiment, protocol } }) => (
            <Link href={routes.experiment(experiment.id, { tab: "records", protocol, student: studentId })}>
              {experiment.name}
            </Link>
          ),
        },
        { header: "Protocol", cell: ({ run }) => run.protocol },
        { header: "Provenance", cell: ({ run }) => <ProvenanceBadge provenance={run.provenance} /> },
        {
          header: "Fidelity",
          sortBy: "FIDELITY",
          numeric: true,
          cell: ({ fidelity }) => (fidelity === null ? null : formatShare(fidelity)),
        },
        {
          header: "Responsiveness",
          sortBy: "RESPONSIVENESS",
          numeric: true,
          cell: ({ responsiveness }) => (responsiveness === null ? null : formatShare(responsiveness)),
        },
        CREATED,
      ]}
      empty={<NothingLaunched title="No results yet" />}
    />
  );
}
