import { useQuery } from "@apollo/client/react";
import { Grid, Group, NumberInput, Stack, Text } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import { type ReactNode, useState } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatShare } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { SearchSelect } from "./search-select.tsx";
import { formatDays, type TracedStudent } from "./student.ts";
import { modelColor } from "./tracing.ts";

const QUESTIONS = graphql(`
  query TracedQuestions($id: ID!, $student: String!, $model: String, $search: String) {
    tracedStudent(tracingId: $id, student: $student, model: $model) { id questions(search: $search) { item skill } }
  }
`);
const CHANCE = graphql(`
  query Chance($id: ID!, $student: String!, $model: String, $item: String!, $delayDays: Float) {
    tracedStudent(tracingId: $id, student: $student, model: $model) {
      id
      now: chance(item: $item)
      later: chance(item: $item, delayDays: $delayDays)
      chanceByDelay(item: $item) { delayDays chance }
    }
  }
`);

const USUAL_DELAY_DAYS = 7;

type Point = { delayDays: number; chance: number };

function delayOptions(curve: Point[], chosen: Point, color: string): Plot.PlotOptions {
  const points = [...curve, chosen].sort((one, other) => one.delayDays - other.delayDays);
  const place = { x: "delayDays", y: "chance" };
  const title = ({ delayDays, chance }: Point): string => `${formatShare(chance)} after ${formatDays(delayDays)} days`;
  return {
    height: 220,
    marginTop: 12,
    marginBottom: 36,
    x: {
      label: "Days without practice",
      type: "sqrt",
      ticks: [0, 1, 7, 14, 30, 60, 90, 365, 3650],
      tickFormat: "d",
      tickSize: 0,
    },
    y: { label: null, domain: [0, 1], ticks: 5, tickFormat: ".0%", grid: true, tickSize: 0 },
    marks: [
      Plot.areaY(points, { x: "delayDays", y1: 0, y2: "chance", fill: color, fillOpacity: 0.1 }),
      Plot.line(points, { ...place, stroke: color, strokeWidth: 2 }),
      Plot.dot([chosen], { ...place, r: 5.5, fill: color, stroke: "var(--plot-background)" }),
      Plot.tip(points, Plot.pointerX({ ...place, title, fontSize: 12 })),
    ],
  };
}

const large = (chance: number): ReactNode => (
  <Text span fz={28} fw={600} lh={1.2}>
    {formatShare(chance)}
  </Text>
);

interface ChanceSectionProps {
  tracingId: string;
  student: TracedStudent;
  hasTimes: boolean;
}

export function ChanceSection({ tracingId, student, hasTimes }: ChanceSectionProps): ReactNode {
  const address = useAddress();
  const item = address.get("item") ?? student.questions[0].item;
  const delayDays = hasTimes ? Number(address.get("delay") ?? USUAL_DELAY_DAYS) || 0 : 0;
  const [search, setSearch] = useState("");
  const whom = { id: tracingId, student: student.pseudonym, model: student.model };
  const found = useQuery(QUESTIONS, { variables: { ...whom, search } });
  const questions = (found.data ?? found.previousData)?.tracedStudent.questions ?? [];
  const variables = { ...whom, item, delayDays };
  const { data, error } = useQuery(CHANCE, { variables });
  const answer = data?.tracedStudent;
  return (
    <FiguresSection
      title="Will they be right?"
      description="The chance of a right answer, were this item their next question. “Now” is right after their last answer in the log, at their usual pace. sakt and item-mean do not see time."
      provenance={student.provenance}
      source={{ query: CHANCE, variables }}
    >
      <Grid>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Stack>
            <Group gap="xs" align="flex-end">
              <SearchSelect
                label="Item"
                value={item}
                matches={questions.map((question) => ({ value: question.item, detail: question.skill }))}
                onSearch={setSearch}
                onChange={(chosen) => updateUrl({ item: chosen })}
              />
              {hasTimes && (
                <NumberInput
                  size="xs"
                  w={100}
                  label="Delay in days"
                  allowNegative={false}
                  hideControls
                  defaultValue={delayDays}
                  onChange={(days) => updateUrl({ delay: String(days || 0) })}
                />
              )}
            </Group>
            <Problem message={error?.message} />
            {answer && (
              <Facts facts={{ Now: large(answer.now), "After the delay": hasTimes ? large(answer.later) : null }} />
            )}
          </Stack>
        </Grid.Col>
        {hasTimes && (
          <Grid.Col span={{ base: 12, md: 8 }} mih={236}>
            {answer && (
              <Figure
                label="The chance of a right answer by days without practice"
                options={() =>
                  delayOptions(answer.chanceByDelay, { delayDays, chance: answer.later }, modelColor(student.model))
                }
              />
            )}
          </Grid.Col>
        )}
      </Grid>
    </FiguresSection>
  );
}
