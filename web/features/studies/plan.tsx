import { useQuery } from "@apollo/client/react";
import { NumberInput, SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { formatGap } from "../../../core/studies/result-wording.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { countOf, formatCount } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { useTypingPause } from "../../shared/form/typing-pause.ts";
import { Section } from "../../shared/layout/page.tsx";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { SCALE } from "../rating/rating-api.ts";
import type { Study } from "./study.ts";

const PLAN = graphql(
  `query StudyPlan($id: ID!, $raters: Int, $ratersPerItem: Int, $positions: Int) {
    study(id: $id) {
      id
      plan(raters: $raters, ratersPerItem: $ratersPerItem, positions: $positions) {
        ratings ratingsPerAnnotator assumptions
        sensitivity { scale { ...RubricScale } detectableDifference }
      }
    }
  }`,
  [SCALE],
);

const PAPER = { raters: 8, positions: 30 };

function SizeInput({ name, label, initial }: { name: string; label: string; initial: number }): ReactNode {
  const { onType, onBlur } = useTypingPause((value) => updateUrl({ [name]: value }));
  return (
    <NumberInput
      label={label}
      min={1}
      allowDecimal={false}
      allowNegative={false}
      maxLength={5}
      hideControls
      defaultValue={initial}
      onChange={(value) => onType(String(value))}
      onBlur={onBlur}
    />
  );
}

export function Plan({ study }: { study: Study }): ReactNode {
  const parameters = useAddress();
  const size = (name: string, fallback: number): number => Math.trunc(Number(parameters.get(name))) || fallback;
  const variables = {
    id: study.id,
    raters: size("raters", PAPER.raters),
    ratersPerItem: size("ratersPerItem", study.ratersPerItem),
    positions: size("positions", Math.max(0, ...study.conditions.map(({ itemCount }) => itemCount)) || PAPER.positions),
  };
  const { data, previousData, error } = useQuery(PLAN, { variables });
  const plan = (data ?? previousData)?.study?.plan;
  return (
    <Section
      title="What it could detect"
      description="The smallest true difference between two conditions that a study of this size finds four times in five. Trying sizes here changes nothing."
      actions={<QueryLink label="the plan" source={{ query: PLAN, variables }} />}
    >
      <SimpleGrid key={study.ratersPerItem} cols={3} spacing="xs" maw={480} style={{ alignItems: "end" }}>
        <SizeInput name="raters" label="Annotators" initial={variables.raters} />
        <SizeInput name="ratersPerItem" label="Raters per item" initial={variables.ratersPerItem} />
        <SizeInput name="positions" label="Positions" initial={variables.positions} />
      </SimpleGrid>
      <Problem message={error?.message} />
      {plan && !error && (
        <>
          <Facts
            facts={{
              ...Object.fromEntries(
                plan.sensitivity.map(({ scale, detectableDifference: gap }) => [
                  scale.name,
                  <b key={scale.key}>{gap === null ? "Too small a study" : formatGap(scale, gap)}</b>,
                ]),
              ),
              "It takes": `${countOf(plan.ratings, "rating")}, ${formatCount(plan.ratingsPerAnnotator)} per annotator`,
            }}
          />
          <Text size="xs" c="dimmed">
            {plan.assumptions}
          </Text>
        </>
      )}
    </Section>
  );
}
