"use client";

import { useQuery } from "@apollo/client/react";
import { NativeSelect, SimpleGrid, Skeleton, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Notes } from "../../shared/display/notes.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { DOMAIN_KEYS, DOMAINS, type Domain } from "../../shared/domains.ts";
import { Page } from "../../shared/layout/page.tsx";
import { including, useLinkedId } from "../../shared/linked.ts";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { PUBLISHED, PublishedSection } from "../comparison/published-section.tsx";
import { aboutRuns } from "../comparison/run-figures.ts";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { COMPACT_NOTE } from "../simulators/family.ts";
import { OVERVIEW_TABLE, OverviewTable } from "./overview-table.tsx";

const CHOICE = graphql("fragment OverviewChoice on Experiment { id name createdAt dataset { id domain } }");
const CHOICES = graphql(
  `query OverviewChoices($chess: ID!, $l2: ID!, $math: ID!) {
    experiments(first: 1000) { nodes { ...OverviewChoice } }
    latest: overview { experiments { ...OverviewChoice } }
    chess: experiment(id: $chess) { ...OverviewChoice }
    l2: experiment(id: $l2) { ...OverviewChoice }
    math: experiment(id: $math) { ...OverviewChoice }
  }`,
  [CHOICE],
);

const OVERVIEW = graphql(
  "query Overview($experimentIds: [ID!]) { overview(experimentIds: $experimentIds) { ...OverviewTable } }",
  [OVERVIEW_TABLE],
);

const PAPER = graphql(
  `query ThePaper {
    CHESS: publishedResults(domain: CHESS) { ...Published }
    L2: publishedResults(domain: L2) { ...Published }
    MATH: publishedResults(domain: MATH) { ...Published }
  }`,
  [PUBLISHED],
);

const NONE = "none";

interface DomainChoice {
  domain: Domain;
  options: { value: string; label: string }[];
  /** An experiment's id, or `NONE`. */
  value: string;
}

/** For each domain, the experiment that the address names, or else the server's choice. */
function useDomainChoices({ experiments, latest, chess, l2, math }: ResultOf<typeof CHOICES>): DomainChoice[] {
  const parameters = useAddress();
  const offered = including(experiments.nodes, chess, l2, math, ...latest.experiments);
  return DOMAIN_KEYS.map((domain) => {
    const options = offered
      .filter(({ dataset }) => dataset.domain === domain)
      .map(({ id, name, createdAt }) => ({ value: id, label: `${name} (${formatTime(createdAt)})` }))
      .concat({ value: NONE, label: "None" });
    const wanted = [parameters.get(domain.toLowerCase()), ...latest.experiments.map(({ id }) => id)];
    return { domain, options, value: wanted.find((id) => options.some(({ value }) => value === id)) ?? NONE };
  });
}

function ThisLab({ choices }: { choices: ResultOf<typeof CHOICES> }): ReactNode {
  const domains = useDomainChoices(choices);
  const variables = { experimentIds: domains.map(({ value }) => value).filter((id) => id !== NONE) };
  const { data, previousData, error } = useQuery(OVERVIEW, { variables });
  const overview = (data ?? previousData)?.overview;
  const runs = (overview?.rows ?? []).flatMap((row) =>
    row.runs.flatMap((run, index) =>
      run ? { ...run, name: `${run.name} in “${overview?.experiments[index].name}”` } : [],
    ),
  );
  const notes = (overview?.experiments ?? []).flatMap(({ dataset: { domain, report } }) =>
    [...(report?.leakage ?? []), ...(report?.notes ?? [])].map((note) => `${DOMAINS[domain].name}: ${note}`),
  );
  const hasCompact = runs.some(({ simulator }) => simulator.family === "COMPACT");
  return (
    <FiguresSection
      title="This lab"
      description={`Means over n students, with 95% intervals. Open an experiment for its paired tests. ${hasCompact ? COMPACT_NOTE : ""}`}
      source={{ query: OVERVIEW, variables }}
      download={
        runs.length > 0 ? { subject: "overview", ids: variables.experimentIds, table: "simulators" } : undefined
      }
      {...aboutRuns(runs)}
    >
      <SimpleGrid cols={{ base: 1, sm: domains.length }}>
        {domains.map(({ domain, options, value }) => (
          <NativeSelect
            key={domain}
            size="xs"
            label={`${DOMAINS[domain].name} experiment`}
            data={options}
            value={value}
            onChange={(event) => updateUrl({ [domain.toLowerCase()]: event.currentTarget.value })}
          />
        ))}
      </SimpleGrid>
      <Problem title="This could not be loaded" message={error?.message} />
      {!overview && !error && <Skeleton h={240} data-loading />}
      {overview &&
        (runs.length > 0 ? <OverviewTable overview={overview} /> : <NothingLaunched title="No results to show" />)}
      {notes.length > 0 && (
        <details>
          <Text component="summary" size="sm" py={4}>
            What to know about the data ({notes.length})
          </Text>
          <Notes notes={notes} />
        </details>
      )}
    </FiguresSection>
  );
}

export function OverviewPage(): ReactNode {
  const linked = { chess: useLinkedId("chess"), l2: useLinkedId("l2"), math: useLinkedId("math") };
  const { data: choices, error } = useQuery(CHOICES, { variables: linked });
  const paper = useQuery(PAPER).data;
  return (
    <Page
      title="Overview"
      description="Every simulator's fidelity and responsiveness in every domain, as in the paper's main table."
    >
      <Problem title="This could not be loaded" message={error?.message} />
      {choices ? <ThisLab choices={choices} /> : !error && <Skeleton h={240} data-loading />}
      {paper && (
        <PublishedSection
          tables={DOMAIN_KEYS.map((domain) => paper[domain])}
          headings={DOMAIN_KEYS.map((domain) => DOMAINS[domain].name)}
          source={{ query: PAPER, variables: {} }}
        />
      )}
    </Page>
  );
}
