"use client";

import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Facts } from "../../shared/display/facts.tsx";
import { countOf, formatCount, formatTime } from "../../shared/display/format.ts";
import { Hash } from "../../shared/display/hash.tsx";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { routes } from "../../shared/routes.ts";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";
import { AdapterList } from "../adapters/adapter-list.tsx";
import { ComparisonView } from "../comparison/comparison-view.tsx";
import { GuidanceView } from "../comparison/guidance-view.tsx";
import { StudentScores } from "../comparison/student-scores.tsx";
import { JobFailure } from "../jobs/job-actions.tsx";
import { JobGraph } from "../jobs/job-graph.tsx";
import { PositionsView } from "../positions/positions-view.tsx";
import { RecipeSettings } from "../recipes/recipe-settings.tsx";
import { ExperimentStudies } from "../study-results/experiment-studies.tsx";
import { EXPERIMENT, type Experiment } from "./experiment.ts";
import { ExperimentActions } from "./experiment-actions.tsx";

function Setup({ experiment }: { experiment: Experiment }): ReactNode {
  const { dataset } = experiment;
  return (
    <Stack>
      <Section title="What was run" description="The same dataset, settings and seed give the same results.">
        <Facts
          facts={{
            Dataset: <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>,
            "Content hash": dataset.contentHash && <Hash value={dataset.contentHash} />,
            Students: formatCount(dataset.studentCount),
            Seed: experiment.seed,
            Scoring: experiment.runs.at(0)?.protocol,
            Launched: formatTime(experiment.createdAt),
          }}
        />
      </Section>
      {experiment.settings && (
        <Section title={`Recipe ${experiment.recipeName}`} description="Its settings as they were at the launch.">
          <RecipeSettings settings={experiment.settings} />
        </Section>
      )}
      <Section title="Adapters">
        <AdapterList filter={{ experimentId: experiment.id }} />
      </Section>
    </Stack>
  );
}

function ExperimentTabs({ experiment, source }: { experiment: Experiment; source: QuerySource }): ReactNode {
  const { jobs, runs, status } = experiment;
  const simulators = runs.map(({ name }) => name);
  const succeeded = jobs.filter((job) => job.status === "SUCCEEDED").length;
  const graph = (
    <Section
      title="Jobs"
      description={`${succeeded} of ${countOf(jobs.length, "job")} succeeded.`}
      actions={<QueryLink label="the jobs" source={source} />}
    >
      <JobGraph jobs={jobs} />
    </Section>
  );
  const results = [
    {
      key: "comparison",
      label: "Comparison",
      content: (
        <Stack>
          {status !== "SUCCEEDED" && graph}
          <ComparisonView simulators={simulators} />
          <ExperimentStudies />
        </Stack>
      ),
    },
    { key: "guidance", label: "Guidance", content: <GuidanceView /> },
    { key: "students", label: "Students", content: <StudentScores /> },
    { key: "positions", label: "Positions", content: <PositionsView /> },
  ];
  return (
    <UrlTabs
      tabs={[
        ...(runs.some((run) => run.status === "SUCCEEDED") ? results : []),
        { key: "jobs", label: "Jobs", content: graph },
        { key: "setup", label: "Setup", content: <Setup experiment={experiment} /> },
      ]}
    />
  );
}

export function ExperimentPage(): ReactNode {
  return (
    <Detail query={EXPERIMENT}>
      {(experiment, source) => (
        <Page
          title={experiment.name}
          description={experiment.question}
          parent={{ label: "Experiments", href: routes.experiments }}
          badges={
            <>
              <Status of={experiment} />
              <ProvenanceBadge provenance={experiment.provenance} />
            </>
          }
          actions={<ExperimentActions experiment={experiment} />}
        >
          {experiment.jobs.map((job) => (
            <JobFailure key={job.id} job={job} />
          ))}
          <ExperimentTabs experiment={experiment} source={source} />
        </Page>
      )}
    </Detail>
  );
}
