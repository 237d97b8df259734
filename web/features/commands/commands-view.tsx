import { useMutation } from "@apollo/client/react";
import { Code, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { listed } from "../../../core/collections.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { RegisterForm } from "../adapters/register-form.tsx";
import type { Experiment } from "../experiments/experiment.ts";
import { CommandForm } from "./command-form.tsx";

const DISCARD = graphql("mutation DiscardJob($id: ID!) { discardJob(id: $id) }");

type Job = Experiment["jobs"][number];

function DiscardButton({ job: { id, name } }: { job: Job }): ReactNode {
  const [discard] = useMutation(DISCARD, { variables: { id } });
  return (
    <ConfirmButton label="Discard" question={`Discard “${name}”?`} onConfirm={discard}>
      This deletes the job and its log, with the jobs and simulators that wait for it.
    </ConfirmButton>
  );
}

function Parameters({ job }: { job: Job }): ReactNode {
  return (
    <Group gap={4}>
      {Object.entries(job.commandRun?.parameters ?? {}).map(([name, value]) => (
        <Code key={name}>{`${name}=${value}`}</Code>
      ))}
    </Group>
  );
}

function Outcome({ job }: { job: Job }): ReactNode {
  const isLead = useIsLead();
  const failed = job.commandRun?.failedStudents ?? [];
  return (
    <Group gap="xs">
      <Status of={job} />
      <Caveat>{failed.length > 0 ? `No adapter for ${listed(failed)}` : null}</Caveat>
      {isLead && job.canDiscard && <DiscardButton job={job} />}
    </Group>
  );
}

export function CommandsView({ experiment }: { experiment: Experiment }): ReactNode {
  const jobs = experiment.jobs.filter(({ kind }) => kind === "COMMAND" || kind === "REGISTER_ADAPTERS");
  return (
    <Section
      title="Other code"
      description="The operator's commands, and the registering of adapters that were trained elsewhere."
      actions={
        useIsLead() && (
          <>
            <DialogButton label="Register adapters">
              {(close) => <RegisterForm experimentId={experiment.id} close={close} />}
            </DialogButton>
            <DialogButton label="Launch a command" wide>
              {(close) => <CommandForm experiment={experiment} close={close} />}
            </DialogButton>
          </>
        )
      }
    >
      {jobs.length === 0 ? (
        <EmptyState title="Nothing yet">
          A lead can run a command on this experiment's dataset, or bring PEFT adapters for its students.
        </EmptyState>
      ) : (
        <DataTable
          label="Commands and registrations"
          rows={jobs}
          rowKey={({ id }) => id}
          columns={[
            { header: "Job", cell: ({ id, name }) => <Link href={routes.job(id)}>{name}</Link> },
            { header: "Command", cell: ({ commandRun }) => commandRun?.command },
            { header: "Recipe", cell: ({ commandRun }) => commandRun?.recipeName },
            { header: "Parameters", cell: (job) => <Parameters job={job} /> },
            { header: "Status", cell: (job) => <Outcome job={job} /> },
          ]}
        />
      )}
    </Section>
  );
}
