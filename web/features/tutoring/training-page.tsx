"use client";

import { Badge, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { routes } from "../../shared/routes.ts";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { ErasureNotice } from "../erasure/notice.tsx";
import { JobFailure } from "../jobs/job-actions.tsx";
import { JobsSection } from "../jobs/job-graph.tsx";
import { FAMILY_NAMES } from "../simulators/family.ts";
import { Confounds } from "./check-sections.tsx";
import { checkedConditions } from "./checks.ts";
import { ComparisonView } from "./comparison-view.tsx";
import { CurvesView } from "./curves-view.tsx";
import { GatesView } from "./gates-view.tsx";
import { RolloutsView } from "./rollouts-view.tsx";
import { SetupView } from "./setup-view.tsx";
import { familyOf, TRAINING, type Training } from "./training.ts";
import { TrainingActions } from "./training-actions.tsx";

function TrainingTabs({ training, source }: { training: Training; source: QuerySource }): ReactNode {
  const { gates } = training;
  const jobs = <JobsSection jobs={training.jobs} source={source} />;
  const comparison = (
    <Stack>
      {training.status !== "SUCCEEDED" && jobs}
      <ComparisonView training={training} source={source} />
    </Stack>
  );
  const isChecked = checkedConditions(training).length > 0;
  const tabs = [
    { key: "comparison", label: "Comparison", content: comparison },
    { key: "curves", label: "Curves", content: <CurvesView training={training} /> },
    isChecked && { key: "rollouts", label: "Rollouts", content: <RolloutsView training={training} /> },
    gates !== null && {
      key: "gates",
      label: "Gates",
      content: <GatesView training={training} gates={gates} source={source} />,
    },
    { key: "jobs", label: "Jobs", content: jobs },
    { key: "setup", label: "Setup", content: <SetupView training={training} /> },
  ];
  return <UrlTabs tabs={tabs.filter((tab) => tab !== false)} />;
}

export function TrainingPage(): ReactNode {
  return (
    <Detail query={TRAINING}>
      {(training, source) => (
        <Page
          title={training.name}
          description={`Tutors trained against a simulator of “${training.experiment.name}”.`}
          parent={{ label: "Tutors", href: routes.tutors }}
          badges={
            <>
              <Status of={training} />
              <Badge color="gray">{FAMILY_NAMES[familyOf(training)]}</Badge>
              <ProvenanceBadge provenance={training.comparison.provenance} />
            </>
          }
          actions={<TrainingActions training={training} />}
        >
          <ErasureNotice datasetId={training.experiment.dataset.id} />
          {training.jobs.map((job) => (
            <JobFailure key={job.id} job={job} />
          ))}
          <Confounds training={training} />
          <TrainingTabs training={training} source={source} />
        </Page>
      )}
    </Detail>
  );
}
