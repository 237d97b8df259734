"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import { Paper, SimpleGrid, Text } from "@mantine/core";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Facts } from "../../shared/display/facts.tsx";
import { formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { LocalList } from "../../shared/table/local-list.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { RunCurves } from "./run-curves.tsx";
import { durationOf, POLL_INTERVAL_MS, RUN_STATE, RunStatus } from "./run-state.tsx";

const RUN = graphql(
  `query TrackedRun($id: ID!) {
    trackedRun(id: $id) {
      ...TrackedRunState loggedBy job { id } params { name value earlierValues } tags { name value }
    }
  }`,
  [RUN_STATE],
);
const DELETE = graphql("mutation DeleteTrackedRun($id: ID!) { deleteTrackedRun(id: $id) }");

type Run = NonNullable<ResultOf<typeof RUN>["trackedRun"]>;

interface Entry {
  name: string;
  value: string;
  earlierValues?: string[];
}

function Entries({ title, rows, source }: { title: string; rows: Entry[]; source: QuerySource }): ReactNode {
  const label = title.toLowerCase();
  const changed = rows.filter(({ earlierValues }) => earlierValues?.length).map(({ name }) => name);
  return (
    <Section title={title} description={changed.length > 0 && `Changed during the run: ${changed.join(", ")}.`}>
      <LocalList
        label={label}
        scope={label}
        source={source}
        rows={rows}
        rowKey={({ name }) => name}
        columns={[
          { header: "Name", value: ({ name }) => name, cell: ({ name }) => name },
          {
            header: "Value",
            value: ({ value }) => value,
            cell: ({ value, earlierValues }) => (
              <div style={{ overflowWrap: "anywhere", whiteSpace: "normal" }}>
                <Text size="sm" lineClamp={4} title={value}>
                  {value}
                </Text>
                <Caveat>{earlierValues?.length ? `Was ${earlierValues.join(", then ")}` : null}</Caveat>
              </div>
            ),
          },
        ]}
        empty={<EmptyState title={`No ${label}`}>The script has logged none.</EmptyState>}
      />
    </Section>
  );
}

/** Why the status is not the one that the script gave. */
function statusNote({ status, reportedStatus, heardAt }: Run): string | null {
  if (status === reportedStatus) return null;
  if (status === "SILENT") return `Its script never ended it, and has logged nothing since ${formatTime(heardAt)}.`;
  return `Its script left it ${reportedStatus.toLowerCase()}. The status is from how its job’s attempt ended.`;
}

function RunView({ run, source }: { run: Run; source: QuerySource }): ReactNode {
  const { id, name, job, loggedBy } = run;
  const router = useRouter();
  const [remove] = useMutation(DELETE, { variables: { id }, onCompleted: () => router.replace(routes.trackedRuns) });
  // Whatever its status, as a script can resume a run and a job can overrule it.
  useQuery(RUN, { variables: { id }, pollInterval: POLL_INTERVAL_MS, fetchPolicy: "cache-first" });
  return (
    <Page
      title={name}
      parent={{ label: "Tracked runs", href: routes.trackedRuns }}
      badges={<RunStatus run={run} />}
      description={statusNote(run)}
      actions={
        useIsLead() && (
          <ConfirmButton label="Delete" question={`Delete “${name}”?`} onConfirm={remove}>
            This deletes its metrics, params and tags for good.
          </ConfirmButton>
        )
      }
    >
      <Paper p="md">
        <Facts
          facts={{
            "MLflow experiment": run.experimentName,
            "Logged by": job ? <Link href={routes.job(job.id)}>{loggedBy}</Link> : loggedBy,
            Started: formatTime(run.startedAt),
            Duration: durationOf(run),
            "MLflow run id": id.replaceAll("-", ""),
          }}
        />
      </Paper>
      {run.metrics.length > 0 && <RunCurves run={run} />}
      <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
        <Entries title="Params" rows={run.params} source={source} />
        <Entries title="Tags" rows={run.tags} source={source} />
      </SimpleGrid>
    </Page>
  );
}

export function TrackedRunPage(): ReactNode {
  return <Detail query={RUN}>{(run, source) => <RunView run={run} source={source} />}</Detail>;
}
