import { useMutation, useQuery } from "@apollo/client/react";
import { Group, NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import type { ReportRequest } from "../../../core/reports/request.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { LinkButton } from "../../shared/display/link.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import type { Experiment } from "../experiments/experiment.ts";

export const PROTOCOLS = graphql("query Protocols { protocols { name description isDefault } }");
const RESCORE = graphql(`
  mutation RescoreExperiment($id: ID!, $protocol: String!) { rescoreExperiment(id: $id, protocol: $protocol) { id } }
`);

/** The arguments of `Experiment.comparison`. */
type ComparisonChoice = { protocol: string; reference: string | undefined };

function protocolsOf({ protocol, runs }: Experiment): string[] {
  return [...new Set([protocol, ...runs.map((run) => run.protocol)])];
}

function referencesUnder(protocol: string, { runs }: Experiment): string[] {
  const scored = runs.filter((run) => run.protocol === protocol && run.status === "SUCCEEDED");
  return [...new Set(scored.map(({ name }) => name))];
}

/** The protocol and the reference that the address names, which all tabs of results share. */
export function useComparisonChoice(experiment: Experiment): ComparisonChoice {
  const protocol = useUrlChoice("protocol", protocolsOf(experiment)) ?? experiment.protocol;
  return { protocol, reference: useUrlChoice("reference", referencesUnder(protocol, experiment)) };
}

export function useReportRequest(experiment: Experiment): ReportRequest {
  return { subject: "experiment", ids: [experiment.id], ...useComparisonChoice(experiment) };
}

/** One button for each protocol under which some simulator's answers have yet to be scored. */
function RescoreButtons({ experiment: { id, runs } }: { experiment: Experiment }): ReactNode {
  const [rescore] = useMutation(RESCORE);
  const protocols = useQuery(PROTOCOLS).data?.protocols.map(({ name }) => name) ?? [];
  const answered = runs.filter(({ status, job }) => status === "SUCCEEDED" && job);
  const isScored = (name: string, protocol: string): boolean =>
    runs.some((run) => run.name === name && run.protocol === protocol);
  return protocols
    .filter((protocol) => answered.some(({ name }) => !isScored(name, protocol)))
    .map((protocol) => (
      <ActionButton
        key={protocol}
        label={`Score again under ${protocol}`}
        onClick={() => rescore({ variables: { id, protocol } }).then(() => updateUrl({ protocol }))}
      />
    ));
}

export function ComparisonControls({
  experiment,
  withReference,
}: {
  experiment: Experiment;
  withReference: boolean;
}): ReactNode {
  const { protocol, reference } = useComparisonChoice(experiment);
  const references = referencesUnder(protocol, experiment);
  return (
    <Group gap="xs" align="flex-end">
      <NativeSelect
        size="xs"
        label="Protocol"
        data={protocolsOf(experiment)}
        value={protocol}
        onChange={(event) => updateUrl({ protocol: event.currentTarget.value })}
      />
      {withReference && references.length > 1 && (
        <NativeSelect
          size="xs"
          maw={240}
          label="Reference"
          data={references}
          value={reference ?? references.find((name) => name === "studentsim") ?? references[0]}
          onChange={(event) => updateUrl({ reference: event.currentTarget.value })}
        />
      )}
      {useIsLead() && <RescoreButtons experiment={experiment} />}
      <LinkButton href={routes.overviewWith(experiment.dataset.domain, experiment.id)} variant="default" ml="auto">
        Beside the other domains
      </LinkButton>
    </Group>
  );
}
