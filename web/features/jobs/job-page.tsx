"use client";

import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { UsageSection } from "../endpoints/usage.tsx";
import { TrackedRunsOfJob } from "../tracking/tracked-runs-of-job.tsx";
import { JobActions, JobFailure } from "./job-actions.tsx";
import { JobCurves } from "./job-curves.tsx";
import { JobLog } from "./job-log.tsx";
import { durationOf, JOB_STATE, phaseOf } from "./job-state.ts";

const JOB = graphql(
  `query Job($id: ID!) {
    job(id: $id) {
      ...JobState executor executorJobId gpus priority timeLimitMinutes
      experiment { id name } tracing { id name } tutorTraining { id name }
      dataset { id name provenance } dependencies { id name } reusedFrom { id name experiment { id name } }
    }
  }`,
  [JOB_STATE],
);

const POLL_INTERVAL_MS = 1000;

export function JobPage(): ReactNode {
  const isLead = useIsLead();
  return (
    <Detail query={JOB}>
      {(job) => {
        const { experiment, tracing, tutorTraining, dataset, dependencies, reusedFrom } = job;
        const pollInterval = job.status === "RUNNING" ? POLL_INTERVAL_MS : 0;
        return (
          <Page
            title={job.name}
            parent={{ label: "Jobs", href: routes.jobs }}
            badges={<Status of={job} />}
            description={phaseOf(job)}
            actions={<JobActions job={job} />}
          >
            <JobFailure job={job} />
            <Paper p="md">
              <Facts
                facts={{
                  Experiment: experiment && (
                    <Link href={routes.experiment(experiment.id, { tab: "jobs" })}>{experiment.name}</Link>
                  ),
                  Tracing: tracing && <Link href={routes.tracing(tracing.id, { tab: "jobs" })}>{tracing.name}</Link>,
                  "Tutor training": tutorTraining && (
                    <Link href={routes.tutorTraining(tutorTraining.id, { tab: "jobs" })}>{tutorTraining.name}</Link>
                  ),
                  Dataset: <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>,
                  "Runs after":
                    dependencies.length === 0
                      ? null
                      : dependencies.map(({ id, name }) => (
                          <div key={id}>
                            <Link href={routes.job(id)}>{name}</Link>
                          </div>
                        )),
                  "Result taken from": reusedFrom && (
                    <Link href={routes.job(reusedFrom.id)}>
                      {reusedFrom.name}, in {reusedFrom.experiment?.name}
                    </Link>
                  ),
                  Executor: <Link href={routes.cluster}>{job.executor}</Link>,
                  "Its id there": job.executorJobId,
                  GPUs: job.gpus || null,
                  Priority: job.priority || null,
                  "Time limit": job.timeLimitMinutes && `${job.timeLimitMinutes} min`,
                  Attempts: job.attempt,
                  Started: job.startedAt && formatTime(job.startedAt),
                  Duration: durationOf(job),
                  "Last checkpoint": job.checkpointedAt && formatTime(job.checkpointedAt),
                }}
              />
            </Paper>
            <UsageSection usage={job.usage} />
            <JobCurves id={job.id} provenance={dataset.provenance} pollInterval={pollInterval} />
            <TrackedRunsOfJob id={job.id} pollInterval={pollInterval} />
            {isLead && <JobLog jobId={job.id} pollInterval={pollInterval} />}
          </Page>
        );
      }}
    </Detail>
  );
}
