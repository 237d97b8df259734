"use client";

import { Badge, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { formatEnum } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Status } from "../../shared/display/status.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { routes } from "../../shared/routes.ts";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { AdapterList } from "../adapters/adapter-list.tsx";
import { CommandsView } from "../commands/commands-view.tsx";
import { ComparisonControls } from "../comparison/comparison-choice.tsx";
import { ComparisonView } from "../comparison/comparison-view.tsx";
import { GuidanceView } from "../comparison/guidance-view.tsx";
import { ReportButton } from "../comparison/report-button.tsx";
import { StudentScores } from "../comparison/student-scores.tsx";
import { ImportFailure } from "../datasets/import-failure.tsx";
import { StaleNotice } from "../datasets/stale.tsx";
import { ErasureNotice } from "../erasure/notice.tsx";
import { JobFailure } from "../jobs/job-actions.tsx";
import { JobsSection } from "../jobs/job-graph.tsx";
import { LabelsBar } from "../labels/labels-bar.tsx";
import { LineageSection } from "../lineage/lineage-section.tsx";
import { SimulatorsView } from "../simulators/simulators-view.tsx";
import { ExperimentStudies } from "../study-results/experiment-studies.tsx";
import { CloneActions } from "../sweeps/clone-actions.tsx";
import { TestRecordsView } from "../test-records/test-records-view.tsx";
import { TrainingList, TrainTutorsButton } from "../tutoring/training-list.tsx";
import { EXPERIMENT, type Experiment } from "./experiment.ts";
import { ExperimentActions } from "./experiment-actions.tsx";
import { SetupView } from "./setup-view.tsx";

const hasResults = ({ runs }: Experiment): boolean => runs.some(({ status }) => status === "SUCCEEDED");

function Notices({ experiment }: { experiment: Experiment }): ReactNode {
  const { id, sweep, dataset, jobs } = experiment;
  return (
    <>
      <LabelsBar id={id}>
        {sweep && <Link href={routes.sweep(sweep.id)}>Part of the sweep “{sweep.name}”</Link>}
        {hasResults(experiment) && (
          <Link href={routes.playgroundWith({ experiment: id })}>Try it in the playground</Link>
        )}
      </LabelsBar>
      <ErasureNotice datasetId={dataset.id} />
      <StaleNotice experimentId={id} />
      {jobs.map((job) =>
        job.kind === "IMPORT" ? (
          <ImportFailure key={job.id} job={job} formPath={routes.newExperiment} />
        ) : (
          <JobFailure key={job.id} job={job} />
        ),
      )}
    </>
  );
}

function ExperimentTabs({ experiment, source }: { experiment: Experiment; source: QuerySource }): ReactNode {
  const { id, studies, dataset } = experiment;
  // A training's own page draws its jobs, which would crowd this graph.
  const jobs = experiment.jobs.filter(({ tutorTraining }) => !tutorTraining);
  const graph = <JobsSection jobs={jobs} source={source} />;
  const tutors = (
    <Section
      title="Tutors"
      description="Trained against this experiment's simulators. Each training has its own jobs."
      actions={<TrainTutorsButton experimentId={id} />}
    >
      <TrainingList experimentId={id} />
    </Section>
  );
  const allJobs = (
    <Stack>
      {graph}
      {jobs.length < experiment.jobs.length && tutors}
    </Stack>
  );
  const isDone = ({ status }: { status: string }): boolean => status === "SUCCEEDED" || status === "SKIPPED";
  const adapters = (
    <Stack>
      <CommandsView experiment={experiment} />
      <Section title="Adapters">
        <AdapterList filter={{ experimentId: id }} />
      </Section>
    </Stack>
  );
  const results = [
    {
      key: "comparison",
      label: "Comparison",
      content: (
        <>
          {experiment.status !== "SUCCEEDED" && (jobs.every(isDone) ? tutors : graph)}
          <ComparisonView experiment={experiment} />
          <ExperimentStudies />
        </>
      ),
    },
    { key: "guidance", label: "Guidance", content: <GuidanceView experiment={experiment} /> },
    { key: "students", label: "Students", content: <StudentScores experiment={experiment} /> },
    {
      key: "records",
      label: formatEnum(DOMAINS[dataset.domain].problems),
      content: <TestRecordsView experiment={experiment} />,
    },
  ].map((tab) => ({
    ...tab,
    content: (
      <Stack>
        <ComparisonControls experiment={experiment} withReference={tab.key !== "records"} />
        {tab.content}
      </Stack>
    ),
  }));
  return (
    <UrlTabs
      tabs={[
        ...(hasResults(experiment) ? results : []),
        { key: "jobs", label: "Jobs", content: allJobs },
        { key: "simulators", label: "Simulators", content: <SimulatorsView experiment={experiment} /> },
        ...(dataset.domain === "CHESS" ? [{ key: "tutors", label: "Tutors", content: tutors }] : []),
        ...(studies.length > 0 && !hasResults(experiment)
          ? [
              {
                key: "studies",
                label: "Studies",
                content: (
                  <Stack>
                    <ExperimentStudies />
                  </Stack>
                ),
              },
            ]
          : []),
        { key: "adapters", label: "Adapters and commands", content: adapters },
        { key: "lineage", label: "Lineage", content: <LineageSection id={id} /> },
        { key: "setup", label: "Setup", content: <SetupView experiment={experiment} /> },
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
              <Badge color="gray">{DOMAINS[experiment.dataset.domain].name}</Badge>
              <ProvenanceBadge provenance={experiment.provenance} />
            </>
          }
          actions={
            <>
              <ReportButton experiment={experiment} />
              <CloneActions of={{ id: experiment.id, kind: "experiment" }} />
              <ExperimentActions experiment={experiment} />
            </>
          }
        >
          <Notices experiment={experiment} />
          <ExperimentTabs experiment={experiment} source={source} />
        </Page>
      )}
    </Detail>
  );
}
