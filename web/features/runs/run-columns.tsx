import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { ESTIMATE, type Estimate, Mean } from "../../shared/display/estimate.tsx";
import { formatCount, formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Status } from "../../shared/display/status.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { routes } from "../../shared/routes.ts";
import { runRoute } from "../../shared/subjects.ts";
import type { Column } from "../../shared/table/data-table.tsx";
import { StaleBadge } from "../datasets/stale.tsx";
import { ArchivedBadge, LABELS, Tags } from "../labels/labels.tsx";

export const RUN_COLUMNS = graphql("query RunColumns { runColumns { name label type } }");
export type RunColumn = ResultOf<typeof RUN_COLUMNS>["runColumns"][number];

export const RUN_ROW = graphql(
  `fragment RunRow on EvaluationRun {
    id name status provenance protocol seed caveat createdAt labels { ...Labelled }
    experiment {
      id name recipeName settings isStale labels { ...Labelled } sweep { id name } dataset { id name domain studentCount }
    }
    metrics {
      fidelity { ...Interval } responsiveness { ...Interval } topThree { ...Interval } logLikelihood { ...Interval }
      answerStated { ...Interval } answerWithheld { ...Interval } noGuidance { ...Interval } shuffledGuidance { ...Interval }
    }
  }`,
  [ESTIMATE, LABELS],
);
type Run = ResultOf<typeof RUN_ROW>;

const CELLS: Record<string, (run: Run) => ReactNode> = {
  experiment: ({ experiment: { id, name, isStale } }) => (
    <>
      <Link href={routes.experiment(id)}>{name}</Link> <StaleBadge isStale={isStale} />
    </>
  ),
  sweep: ({ experiment: { sweep } }) => sweep && <Link href={routes.sweep(sweep.id)}>{sweep.name}</Link>,
  status: (run) => <Status of={run} />,
  provenance: ({ provenance }) => <ProvenanceBadge provenance={provenance} />,
  protocol: ({ protocol }) => protocol,
  recipe: ({ experiment }) => experiment.recipeName,
  seed: ({ seed }) => seed,
  dataset: ({ experiment: { dataset } }) => <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>,
  domain: ({ experiment }) => DOMAINS[experiment.dataset.domain].name,
  students: ({ experiment }) => formatCount(experiment.dataset.studentCount),
  tags: ({ labels }) => <Tags tags={labels.tags} />,
  experimentTags: ({ experiment }) => <Tags tags={experiment.labels.tags} />,
  note: ({ labels }) => (
    <Text size="xs" lineClamp={2} title={labels.note}>
      {labels.note}
    </Text>
  ),
  created: ({ createdAt }) => formatTime(createdAt),
};

function cellOf({ name, type }: RunColumn, run: Run): ReactNode {
  const [, key] = name.split(".");
  if (type === "METRIC") return <Mean of={Reflect.get(run.metrics ?? {}, key) as Estimate | undefined} />;
  return type === "SETTING" ? run.experiment.settings?.[key]?.toString() : CELLS[name](run);
}

/** The simulator comes first whatever is chosen. It says where figures come from, unless a column does. */
export function tableColumns(chosen: RunColumn[]): Column<Run>[] {
  const hasProvenance = chosen.some(({ name }) => name === "provenance");
  const simulator = ({ id, name, provenance, caveat, labels, experiment }: Run): ReactNode => (
    <>
      <span style={{ whiteSpace: "nowrap" }}>
        <Link href={runRoute(id)}>{name}</Link>
      </span>{" "}
      <ArchivedBadge isArchived={Boolean(labels.archivedAt ?? experiment.labels.archivedAt)} />
      {!hasProvenance && provenance !== "MEASURED" && <ProvenanceBadge provenance={provenance} />}
      <Caveat>{caveat}</Caveat>
    </>
  );
  return [
    { header: "Simulator", sortBy: "name", cell: simulator },
    ...chosen.map((column) => ({
      header: column.label,
      sortBy: column.name,
      numeric: column.type !== "TEXT" && column.type !== "TAGS",
      cell: (run: Run) => cellOf(column, run),
    })),
  ];
}
