"use client";

import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { Facts } from "../../shared/display/facts.tsx";
import { countOf, formatCount, formatShare } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { AdapterList } from "../adapters/adapter-list.tsx";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { BestModes } from "./best-modes.tsx";

const STUDENT = graphql(`
  query Student($id: ID!) {
    student(id: $id) {
      id pseudonym outsideName rating
      dataset { id name domain provenance }
      train { singleTurn guided }
      test { singleTurn guided }
    }
  }
`);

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

function Results({ studentId }: { studentId: string }): ReactNode {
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

export function StudentPage(): ReactNode {
  return (
    <Detail query={STUDENT}>
      {({ id, pseudonym, outsideName, rating, dataset, train, test }) => (
        <Page
          title={`Student ${pseudonym}`}
          parent={{ label: "Students", href: routes.students }}
          badges={<ProvenanceBadge provenance={dataset.provenance} />}
        >
          <Paper p="md">
            <Facts
              facts={{
                "Outside name": outsideName,
                Rating: rating,
                Dataset: <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>,
                Training: `${countOf(train.singleTurn, DOMAINS[dataset.domain].record)}, ${formatCount(train.guided)} guided`,
                Test: `${countOf(test.singleTurn, DOMAINS[dataset.domain].record)}, ${formatCount(test.guided)} guided`,
              }}
            />
          </Paper>
          <BestModes studentId={id} domain={dataset.domain} />
          <Section
            title="Results"
            description="How well each simulator answers as this student. Open an experiment to see the answers."
          >
            <Results studentId={id} />
          </Section>
          <Section title="Adapters">
            <AdapterList filter={{ studentId: id }} />
          </Section>
        </Page>
      )}
    </Detail>
  );
}
