import { useQuery } from "@apollo/client/react";
import { NativeSelect, SimpleGrid, Skeleton, Text, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatShare } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import classes from "./attention.module.css";
import { formatDays, type TracedStudent } from "./student.ts";

const ATTENTION = graphql(`
  query TracedAttention($id: ID!, $student: String!, $model: String, $window: Int) {
    tracedStudent(tracingId: $id, student: $student, model: $model) {
      id
      attention(window: $window) { answers { number item skill day correct } decay original reconstructed }
    }
  }
`);

type Attention = NonNullable<ResultOf<typeof ATTENTION>["tracedStudent"]>["attention"];
type Answer = Attention["answers"][number];

interface Cell {
  predicted: Answer;
  earlier: Answer;
  weight: number;
  /** What its colour stands for. */
  shade: number;
}

const MAPS = [
  { key: "decay", title: "Time decay", meaning: "What is left of each answer, from time alone." },
  { key: "original", title: "Original attention", meaning: "From what was asked and answered, without time." },
  { key: "reconstructed", title: "Reconstructed attention", meaning: "The two joined, which is what the model uses." },
] as const;
type MapKey = (typeof MAPS)[number]["key"];

/** A row's attention adds up to 1, so later rows would fade unless each is set against its even share. */
function cellsOf(attention: Attention, key: MapKey): Cell[] {
  const { answers } = attention;
  return (attention[key] ?? []).flatMap((weights, row) =>
    weights.map((weight, column) => ({
      predicted: answers[row + 1],
      earlier: answers[column],
      weight,
      shade: key === "decay" ? weight : weight * weights.length,
    })),
  );
}

/** Both maps of attention share it. It stops short of the extremes, which would leave the rest one colour. */
function attentionScale(cells: Cell[]): Plot.ScaleOptions {
  const shades = cells.map(({ shade }) => shade).sort((one, other) => one - other);
  const [least, most] = [0.01, 0.99].map((share) => shades[Math.floor(shades.length * share)]);
  const domain = [Math.min(least, 0.9), Math.max(most, 1.1)];
  return { domain, label: "Times an even share", scheme: "plasma" };
}

function describe({ predicted, earlier, weight }: Cell): string {
  const name = ({ number, item, skill, correct }: Answer): string =>
    `answer ${number}: ${item} (${skill}), ${correct ? "right" : "wrong"}`;
  const gap = predicted.day - earlier.day;
  return [`Weight ${formatShare(weight)}`, `For ${name(predicted)}`, `On ${name(earlier)}`]
    .concat(gap > 0 ? `${formatDays(gap)} days apart` : [])
    .join("\n");
}

function mapOptions(cells: Cell[], color: Plot.ScaleOptions, width: number): Plot.PlotOptions {
  const first = cells[0].earlier.number;
  const size = cells[cells.length - 1].predicted.number - first;
  const pixels = new Float64Array(size * size).fill(Number.NaN);
  for (const { predicted, earlier, shade } of cells)
    pixels[(predicted.number - first - 1) * size + earlier.number - first] = shade;
  const [x1, x2, y1, y2] = [first - 0.5, first + size - 0.5, first + 0.5, first + size + 0.5];
  const axis = { ticks: Math.min(size, 5), tickFormat: "d", tickSize: 3 };
  return {
    height: width + 4,
    marginTop: 24,
    marginLeft: 40,
    marginRight: 16,
    marginBottom: 36,
    x: { ...axis, label: "Earlier answer", domain: [x1, x2] },
    y: { ...axis, label: "Predicted answer", domain: [y2, y1] },
    color: { ...color, clamp: true, legend: true, ticks: 4, width, marginLeft: 40, marginRight: 16 },
    marks: [
      Plot.raster(pixels, { width: size, height: size, x1, x2, y1, y2, imageRendering: "pixelated" }),
      Plot.tip(
        cells,
        Plot.pointer({
          x: ({ earlier }: Cell) => earlier.number,
          y: ({ predicted }: Cell) => predicted.number,
          title: describe,
          maxRadius: width / size,
          lineWidth: 28,
          fontSize: 12,
        }),
      ),
    ],
  };
}

function Maps({ attention, model }: { attention: Attention; model: string }): ReactNode {
  if (!attention.original) return <Text size="sm">{model} has no attention. Choose one of the SAKT models.</Text>;
  const maps = MAPS.map((map) => ({ ...map, cells: cellsOf(attention, map.key) })).filter(
    ({ cells }) => cells.length > 0,
  );
  const shared = attentionScale(maps.flatMap(({ key, cells }) => (key === "decay" ? [] : cells)));
  const decay: Plot.ScaleOptions = { domain: [0, 1], label: "Share remembered", scheme: "viridis" };
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="lg" className={classes.maps}>
      {maps.map(({ key, title, meaning, cells }) => (
        <div key={key}>
          <Title order={3}>{title}</Title>
          <Text size="xs" c="dimmed" mb="xs">
            {meaning} {maps.length === 1 && `${model} has no forgetting map here, so it uses this as it is.`}
          </Text>
          <Figure
            label={`${title}, for each predicted answer and each earlier one`}
            options={(width) => mapOptions(cells, key === "decay" ? decay : shared, width)}
          />
        </div>
      ))}
    </SimpleGrid>
  );
}

export function AttentionSection({ tracingId, student }: { tracingId: string; student: TracedStudent }): ReactNode {
  const { pseudonym, model, windowCount, provenance } = student;
  const windows = Array.from({ length: windowCount }, (_, index) => String(index + 1));
  const window = useUrlChoice("window", windows) ?? "1";
  const variables = { id: tracingId, student: pseudonym, model, window: Number(window) };
  const { data, previousData, error } = useQuery(ATTENTION, { variables });
  const attention = (data ?? previousData)?.tracedStudent.attention;
  return (
    <FiguresSection
      title="Attention and forgetting"
      description="Each row is one prediction, and its cells are the answers before it. Attention is the mean over heads."
      provenance={provenance}
      source={{ query: ATTENTION, variables }}
    >
      {windowCount > 1 && attention?.original && (
        <NativeSelect
          size="xs"
          w={160}
          label={`Window, of ${windowCount}`}
          data={windows}
          value={window}
          onChange={(event) => updateUrl({ window: event.currentTarget.value })}
        />
      )}
      <Problem message={error?.message} />
      {attention ? <Maps attention={attention} model={model} /> : !error && <Skeleton h={440} data-loading />}
    </FiguresSection>
  );
}
