import { Code, Text } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import { GPT, NO_RL, STUDENTSIM } from "../../../core/tutoring/conditions.ts";
import type { TutorRecipe } from "../../../core/tutoring/recipe.ts";
import { formatCount } from "../../shared/display/format.ts";
import { Section } from "../../shared/layout/page.tsx";
import { type Endpoint, EndpointSelect, hasPrices, SpendingCapInput } from "../endpoints/endpoint-fields.tsx";
import type { LaunchValues } from "./launch-values.ts";

interface EndpointChoicesProps {
  form: UseFormReturnType<LaunchValues>;
  endpoints: Endpoint[];
  recipe: TutorRecipe;
}

/** What the form's choices of endpoints come to under this recipe. */
export function endpointInput(
  { endpoint, judge: chosenJudge, spendingCap }: LaunchValues,
  endpoints: Endpoint[],
  { gateForm }: TutorRecipe,
): { endpoint?: string; judge?: string; spendingCap?: number } {
  const judge = gateForm === "none" ? "" : chosenJudge;
  const isPaid = hasPrices(endpoints, endpoint) || hasPrices(endpoints, judge);
  return {
    endpoint: endpoint || undefined,
    judge: judge || undefined,
    ...(isPaid && { spendingCap: Number(spendingCap) }),
  };
}

function describeRequests({ steps, positionsPerStep, rolloutsPerPosition }: TutorRecipe): string {
  const requests = formatCount(steps * positionsPerStep * rolloutsPerPosition);
  return `Training ${GPT} takes up to ${requests} requests (${formatCount(steps)} steps × ${positionsPerStep} positions × ${rolloutsPerPosition} rollouts), and its validations take more.`;
}

export function EndpointChoices({ form, endpoints, recipe }: EndpointChoicesProps): ReactNode {
  const { endpoint, spendingCap } = endpointInput(form.values, endpoints, recipe);
  const conditions = endpoint
    ? `Three conditions will run: ${NO_RL}, ${GPT} and ${STUDENTSIM}.`
    : `Two conditions will run: ${NO_RL} and ${STUDENTSIM}.`;
  if (endpoints.length === 0) {
    return (
      <Section title="Conditions" description={conditions}>
        <Text size="sm">
          No GPT endpoint is configured. For the third, {GPT}, whoever runs the server can add one to{" "}
          <Code>lab.yaml</Code>.
        </Text>
      </Section>
    );
  }
  return (
    <Section title="Conditions" description={conditions}>
      <EndpointSelect
        label="GPT as the student"
        description={`Adds ${GPT}. It is sent the pool's mistakes, with the tutor's guidance.`}
        endpoints={endpoints}
        optional
        {...form.getInputProps("endpoint")}
      />
      {endpoint && (
        <Text size="sm" role="status">
          {describeRequests(recipe)}
        </Text>
      )}
      {recipe.gateForm !== "none" && (
        <EndpointSelect
          label="Judge"
          description={`Labels up to ${formatCount(recipe.gateExamples)} examples for the gates beside the checker, which makes them model-labelled.`}
          endpoints={endpoints}
          optional
          {...form.getInputProps("judge")}
        />
      )}
      {spendingCap !== undefined && (
        <SpendingCapInput
          description="For the GPT student, and again for the judge. A job stops before it spends more."
          {...form.getInputProps("spendingCap")}
        />
      )}
    </Section>
  );
}
