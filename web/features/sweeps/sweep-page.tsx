"use client";

import type { ReactNode } from "react";
import { SWEEP_METRIC_NAMES } from "../../../core/experiments/sweep-results.ts";
import { countOf } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { LocalList } from "../../shared/table/local-list.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { useUrlChoice } from "../../shared/url-state.ts";
import { ErasureNotice } from "../erasure/notice.tsx";
import { ResultsView } from "./results-view.tsx";
import { SWEEP, type Sweep } from "./sweep.ts";
import { SweepActions } from "./sweep-actions.tsx";

const countReused = (jobs: { isReused: boolean }[]): number => jobs.filter(({ isReused }) => isReused).length;

function Experiments({ sweep, source }: { sweep: Sweep; source: QuerySource }): ReactNode {
  const { dataset, jobs, experiments } = sweep;
  return (
    <Section
      title="Experiments"
      description={
        <>
          On <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>. Of {countOf(jobs.length, "job")},{" "}
          {countReused(jobs)} took the result of one with the same input.
        </>
      }
    >
      <LocalList
        label="experiments"
        scope="experiments"
        source={source}
        rows={experiments}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Experiment",
            value: ({ name }) => name,
            cell: ({ id, name }) => <Link href={routes.experiment(id)}>{name.replace(`${sweep.name}: `, "")}</Link>,
          },
          { header: "Status", value: ({ status }) => status, cell: (experiment) => <Status of={experiment} /> },
          { header: "Reused jobs", numeric: true, cell: (experiment) => countReused(experiment.jobs) },
        ]}
        empty="Its experiments have been deleted."
      />
    </Section>
  );
}

export function SweepPage(): ReactNode {
  const metric = useUrlChoice("metric", SWEEP_METRIC_NAMES) ?? "fidelity";
  return (
    <Detail query={SWEEP} variables={{ metric }}>
      {(sweep, source) => {
        const failed = sweep.jobs.find(({ status }) => status === "FAILED");
        return (
          <Page
            title={sweep.name}
            description={sweep.question}
            parent={{ label: "Sweeps", href: routes.sweeps }}
            badges={<Status of={sweep} />}
            actions={<SweepActions sweep={sweep} />}
          >
            <ErasureNotice datasetId={sweep.dataset.id} />
            {failed && (
              <Problem
                message="A job has failed, so some points have no result."
                remedy={<Link href={routes.job(failed.id)}>See why</Link>}
              />
            )}
            <ResultsView sweep={sweep} metric={metric} source={source} />
            <Experiments sweep={sweep} source={source} />
          </Page>
        );
      }}
    </Detail>
  );
}
