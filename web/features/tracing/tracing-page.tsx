"use client";

import { Badge, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page } from "../../shared/layout/page.tsx";
import { UrlTabs } from "../../shared/layout/url-tabs.tsx";
import { routes } from "../../shared/routes.ts";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { ImportFailure } from "../datasets/import-failure.tsx";
import { ErasureNotice } from "../erasure/notice.tsx";
import { JobFailure } from "../jobs/job-actions.tsx";
import { FoldJobs, FoldModels } from "./folds.tsx";
import { ResultsView } from "./results-view.tsx";
import { SetupView } from "./setup-view.tsx";
import { StudentView } from "./student-view.tsx";
import { jobsOf, TRACING, type Tracing, testedModels } from "./tracing.ts";
import { TracingActions } from "./tracing-actions.tsx";
import { TrainingView } from "./training-view.tsx";

/** The folds tend to fail alike, so each cause is shown once. */
function Failures({ tracing }: { tracing: Tracing }): ReactNode {
  const { importJob } = tracing.dataset;
  if (importJob.status === "FAILED") return <ImportFailure job={importJob} formPath={routes.newTracing} />;
  const failed = jobsOf(tracing).filter(({ status }) => status === "FAILED");
  return [...groupBy(failed, ({ error, stopCause }) => error ?? stopCause).values()].map(([job]) => (
    <JobFailure key={job.id} job={job} />
  ));
}

function TracingTabs({ tracing, source }: { tracing: Tracing; source: QuerySource }): ReactNode {
  const jobs = <FoldJobs tracing={tracing} source={source} />;
  const hasResults = testedModels(tracing).length > 0;
  const comparison = (
    <Stack>
      {tracing.status !== "SUCCEEDED" && jobs}
      <ResultsView tracing={tracing} />
    </Stack>
  );
  const tabs = [
    hasResults && { key: "comparison", label: "Comparison", content: comparison },
    hasResults && { key: "student", label: "One student", content: <StudentView tracing={tracing} /> },
    { key: "jobs", label: "Jobs", content: jobs },
    { key: "training", label: "Training", content: <TrainingView tracing={tracing} /> },
    hasResults && { key: "models", label: "Models", content: <FoldModels tracing={tracing} source={source} /> },
    { key: "setup", label: "Setup", content: <SetupView tracing={tracing} /> },
  ];
  return <UrlTabs tabs={tabs.filter((tab) => tab !== false)} />;
}

export function TracingPage(): ReactNode {
  return (
    <Detail query={TRACING}>
      {(tracing, source) => (
        <Page
          title={tracing.name}
          parent={{ label: "Knowledge tracing", href: routes.tracings }}
          badges={
            <>
              <Status of={tracing} />
              {tracing.settings.protocol === "paper" && <Badge color="gray">The paper's protocol</Badge>}
              <ProvenanceBadge provenance={tracing.provenance} />
            </>
          }
          actions={<TracingActions tracing={tracing} />}
        >
          <ErasureNotice datasetId={tracing.dataset.id} />
          <Failures tracing={tracing} />
          <TracingTabs tracing={tracing} source={source} />
        </Page>
      )}
    </Detail>
  );
}
