import { useMutation } from "@apollo/client/react";
import { Badge, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { countOf } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { Described } from "../../shared/table/columns.tsx";
import { type LocalColumn, LocalList } from "../../shared/table/local-list.tsx";
import { WithEndpoints } from "../endpoints/endpoint-fields.tsx";
import { PromptedForm } from "../endpoints/prompted-form.tsx";
import { describeSpending, USAGE } from "../endpoints/usage.tsx";
import type { Experiment } from "../experiments/experiment.ts";
import { ServingSections } from "../serving/serving-sections.tsx";
import { PredictionsForm, ResultsForm } from "./external-forms.tsx";
import { FAMILY_NAMES } from "./family.ts";
import { TracedForm } from "./traced-form.tsx";

const SIMULATORS = graphql(
  `query Simulators($id: ID!) {
    experiment(id: $id) {
      id
      simulators {
        id name description family inputs
        runs { id name status protocol caveat job { id progress } usage { ...Usage } }
      }
    }
  }`,
  [USAGE],
);
const REMOVE = graphql("mutation RemoveSimulator($id: ID!) { removeSimulator(id: $id) }");

type Simulator = NonNullable<ResultOf<typeof SIMULATORS>["experiment"]>["simulators"][number];

function Run({ run }: { run: Simulator["runs"][number] }): ReactNode {
  const { job, protocol, usage, caveat } = run;
  return (
    <div>
      <Group gap="xs" wrap="nowrap" style={{ whiteSpace: "nowrap" }}>
        <Status of={{ ...run, progress: job?.progress }} />
        {job ? <Link href={routes.job(job.id)}>{protocol}</Link> : protocol}
      </Group>
      {usage && (
        <Text size="xs" c="dimmed">
          {countOf(usage.requests, "request")}, {countOf(usage.inputTokens + usage.outputTokens, "token")}, spent{" "}
          {describeSpending(usage)}
        </Text>
      )}
      <Caveat>{caveat}</Caveat>
    </div>
  );
}

function RemoveButton({ simulator: { id, name, family } }: { simulator: Simulator }): ReactNode {
  const [remove] = useMutation(REMOVE, { variables: { id } });
  if (family === "COMPACT" || family === "BASELINE") return "";
  return (
    <ConfirmButton label="Remove" question={`Remove “${name}”?`} onConfirm={remove}>
      This deletes its answers and scores for good.
    </ConfirmButton>
  );
}

const COLUMNS: LocalColumn<Simulator>[] = [
  {
    header: "Simulator",
    value: ({ name }) => name,
    cell: ({ name, description }) => (
      <Described description={description} whole>
        {name}
      </Described>
    ),
  },
  {
    header: "Family",
    value: ({ family }) => FAMILY_NAMES[family],
    cell: ({ family }) => <Badge color="gray">{FAMILY_NAMES[family]}</Badge>,
  },
  { header: "Is shown", cell: ({ inputs }) => (inputs ? ["The problem", ...inputs].join(", ") : "Not known") },
  {
    header: "Runs",
    cell: ({ runs }) => (
      <Stack gap={4}>
        {runs.map((run) => (
          <Run key={run.id} run={run} />
        ))}
      </Stack>
    ),
  },
];
const ACTIONS: LocalColumn<Simulator> = {
  header: "Actions",
  numeric: true,
  cell: (simulator) => <RemoveButton simulator={simulator} />,
};

function AddButtons({ experiment: { id: experimentId, dataset } }: { experiment: Experiment }): ReactNode {
  return (
    <>
      <DialogButton label="Import results" wide>
        {(close) => <ResultsForm experimentId={experimentId} close={close} />}
      </DialogButton>
      <DialogButton label="Submit predictions" wide>
        {(close) => <PredictionsForm experimentId={experimentId} domain={dataset.domain} close={close} />}
      </DialogButton>
      {dataset.domain === "MATH" && (
        <DialogButton label="Add a traced model" title="Have a knowledge-tracing model play each student" wide>
          {(close) => <TracedForm experimentId={experimentId} close={close} />}
        </DialogButton>
      )}
      <DialogButton label="Add a GPT baseline" title="Have a language model play each student" primary wide>
        {(close) => (
          <WithEndpoints>
            {(endpoints) => <PromptedForm experimentId={experimentId} endpoints={endpoints} close={close} />}
          </WithEndpoints>
        )}
      </DialogButton>
    </>
  );
}

export function SimulatorsView({ experiment }: { experiment: Experiment }): ReactNode {
  const isLead = useIsLead();
  return (
    <Stack>
      <Section
        title="Simulators"
        description="What this experiment compares. A lead can add more once its dataset is imported."
        actions={isLead && experiment.dataset.status === "SUCCEEDED" && <AddButtons experiment={experiment} />}
      >
        <Detail query={SIMULATORS}>
          {({ simulators }, source) => (
            <LocalList
              label="simulators"
              scope="simulators"
              source={source}
              rows={simulators}
              rowKey={(simulator) => simulator.id}
              columns={isLead ? [...COLUMNS, ACTIONS] : COLUMNS}
              empty={
                <EmptyState title="No simulators yet">
                  A lead can add a GPT baseline, predictions or results.
                </EmptyState>
              }
            />
          )}
        </Detail>
      </Section>
      {isLead && <ServingSections experimentId={experiment.id} />}
    </Stack>
  );
}
