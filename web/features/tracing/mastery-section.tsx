import { SegmentedControl, SimpleGrid, Text } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { countOf, formatShare } from "../../shared/display/format.ts";
import { Figure } from "../../shared/plot/figure.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { formatDays, type TracedStudent } from "./student.ts";
import { modelColor } from "./tracing.ts";

type Mastery = TracedStudent["mastery"][number];
type Axis = "number" | "day";

const AXES = [
  { value: "number", label: "By answer" },
  { value: "day", label: "By day" },
];

function masteryOptions({ points, answers }: Mastery, x: Axis, color: string): Plot.PlotOptions {
  const place = { x, y: "chance" };
  return {
    height: 180,
    marginTop: 16,
    marginLeft: 38,
    marginRight: 12,
    marginBottom: 44,
    x: { label: x === "day" ? "Day" : "Answer", ticks: 4, zero: true, tickSize: 0, tickPadding: 16, labelOffset: 42 },
    y: { label: null, domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: ".0%", grid: true, tickSize: 0 },
    marks: [
      Plot.areaY(points, { x, y1: 0, y2: "chance", fill: color, fillOpacity: 0.1 }),
      Plot.line(points, { ...place, stroke: color, strokeWidth: 2, marker: points.length === 1 }),
      Plot.dot(answers, {
        x,
        filter: "correct",
        frameAnchor: "top",
        dy: -8,
        r: 2.5,
        fill: "currentColor",
        fillOpacity: 0.6,
      }),
      Plot.dot(answers, {
        x,
        filter: ({ correct }) => !correct,
        frameAnchor: "bottom",
        dy: 8,
        r: 2.5,
        symbol: "times",
        strokeOpacity: 0.7,
      }),
      Plot.tip(
        points,
        Plot.pointerX({
          ...place,
          fontSize: 12,
          title: ({ number, day, chance }) =>
            `${formatShare(chance)} after ${countOf(number, "answer")}${day > 0 ? `, on day ${formatDays(day)}` : ""}`,
        }),
      ),
    ],
  };
}

interface MasterySectionProps {
  student: TracedStudent;
  source: QuerySource;
  hasTimes: boolean;
}

export function MasterySection({ student, source, hasTimes }: MasterySectionProps): ReactNode {
  const axis = useUrlChoice<Axis>("by", hasTimes ? ["day"] : []) ?? "number";
  return (
    <FiguresSection
      title="Mastery by skill"
      description="For their most practised skills, the predicted chance of a right answer on the same few items, were one asked straight after an answer. Dots above are their right answers on the skill, and crosses below their wrong ones."
      provenance={student.provenance}
      source={source}
    >
      {hasTimes && (
        <SegmentedControl
          size="xs"
          w="fit-content"
          aria-label="Time axis"
          data={AXES}
          value={axis}
          onChange={(by) => updateUrl({ by })}
        />
      )}
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }} spacing="lg">
        {student.mastery.map((mastery) => {
          const { skill, points } = mastery;
          const [first, last] = [points[0], points[points.length - 1]].map(({ chance }) => formatShare(chance));
          return (
            <div key={skill}>
              <Text size="sm" fw={600} truncate title={skill}>
                {/^\d+$/.test(skill) ? `Skill ${skill}` : skill}
              </Text>
              <Text size="xs" c="dimmed">
                From {first} to {last}, with {countOf(mastery.answers.length, "answer")}
              </Text>
              <Figure
                label={`Mastery of ${skill} over time`}
                options={() => masteryOptions(mastery, axis, modelColor(student.model))}
              />
            </div>
          );
        })}
      </SimpleGrid>
    </FiguresSection>
  );
}
