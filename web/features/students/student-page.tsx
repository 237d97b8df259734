"use client";

import { useQuery } from "@apollo/client/react";
import { Code, Group, Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { countOf, formatCount } from "../../shared/display/format.ts";
import { Link, LinkButton } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { routes } from "../../shared/routes.ts";
import { AdapterList } from "../adapters/adapter-list.tsx";
import { titleOf } from "../datasets/content.ts";
import { StudentDataActions } from "../erasure/student-actions.tsx";
import { BestModes } from "./best-modes.tsx";
import { ScoreHistory } from "./score-history.tsx";
import { StudentRecords } from "./student-records.tsx";
import { StudentResults } from "./student-results.tsx";

const STUDENT = graphql(`
  query Student($id: ID!) {
    student(id: $id) {
      id pseudonym outsideName rating
      dataset { id name version domain provenance }
      train { singleTurn guided }
      test { singleTurn guided }
      versions { id dataset { id version } }
    }
  }
`);
const PROFILE = graphql("query StudentProfile($studentId: ID!) { studentProfile(studentId: $studentId) }");

type Props = { student: NonNullable<ResultOf<typeof STUDENT>["student"]> };

function Summary({ student: { id, outsideName, rating, dataset, train, test, versions } }: Props): ReactNode {
  const sizeOf = ({ singleTurn, guided }: typeof train): string =>
    `${countOf(singleTurn, DOMAINS[dataset.domain].record)}, ${formatCount(guided)} guided`;
  const others = versions
    .filter((other) => other.id !== id)
    .map((other) => (
      <Link key={other.id} href={routes.student(other.id)}>
        Version {other.dataset.version}
      </Link>
    ));
  return (
    <Paper p="md">
      <Facts
        facts={{
          "Outside name": outsideName,
          Rating: rating,
          Dataset: <Link href={routes.dataset(dataset.id)}>{titleOf(dataset)}</Link>,
          Training: sizeOf(train),
          Test: sizeOf(test),
          "Also in":
            others.length > 0 ? (
              <Group component="span" gap="xs">
                {others}
              </Group>
            ) : null,
        }}
      />
    </Paper>
  );
}

function Profile({ student }: Props): ReactNode {
  const { data, error } = useQuery(PROFILE, { variables: { studentId: student.id } });
  return (
    <Section
      title="Profile"
      description="What a language model is told of them, made from their training records alone."
    >
      <Problem message={error?.message} />
      {data && (
        <Code block style={{ whiteSpace: "pre-wrap" }}>
          {data.studentProfile || "Nothing: they have no training records."}
        </Code>
      )}
    </Section>
  );
}

function Scores({ student: { id, dataset } }: Props): ReactNode {
  return (
    <Stack>
      <ScoreHistory studentId={id} />
      <BestModes studentId={id} domain={dataset.domain} />
      <Section
        title="Results"
        description="How well each simulator answers as this student. Open an experiment to see the answers."
      >
        <StudentResults studentId={id} />
      </Section>
    </Stack>
  );
}

function Records({ student }: Props): ReactNode {
  const toPlayground = (record: string): ReactNode => (
    <LinkButton href={routes.playgroundWith({ student: student.id, record })} variant="default">
      To the playground
    </LinkButton>
  );
  return (
    <Stack>
      <Profile student={student} />
      <Section title="Records" description="Their training records and then their test records, each in order.">
        <StudentRecords studentId={student.id} action={toPlayground} />
      </Section>
    </Stack>
  );
}

function Adapters({ student: { id, versions } }: Props): ReactNode {
  return (
    <Section title="Adapters" description={versions.length > 1 && "From every version of the dataset."}>
      <AdapterList filter={{ learnerOf: id }} />
    </Section>
  );
}

export function StudentPage(): ReactNode {
  return (
    <Detail query={STUDENT}>
      {(student) => (
        <Page
          title={`Student ${student.pseudonym}`}
          parent={{ label: "Students", href: routes.students }}
          badges={<ProvenanceBadge provenance={student.dataset.provenance} />}
          actions={
            <>
              <StudentDataActions studentId={student.id} />
              <LinkButton href={routes.playgroundWith({ student: student.id })}>Playground</LinkButton>
            </>
          }
        >
          <Summary student={student} />
          <UrlTabs
            tabs={[
              { key: "scores", label: "Scores", content: <Scores student={student} /> },
              { key: "records", label: "Profile and records", content: <Records student={student} /> },
              { key: "adapters", label: "Adapters", content: <Adapters student={student} /> },
            ]}
          />
        </Page>
      )}
    </Detail>
  );
}
