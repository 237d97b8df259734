import { useQuery } from "@apollo/client/react";
import { Skeleton } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Page } from "../../shared/layout/page.tsx";
import { SeriesLabel, seriesColor } from "../../shared/plot/series.tsx";
import { routes } from "../../shared/routes.ts";
import { runRoute } from "../../shared/subjects.ts";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { aboutRuns } from "../comparison/run-figures.ts";
import { ArchiveButton, LabelsBar } from "../labels/labels-bar.tsx";
import { LineageSection } from "../lineage/lineage-section.tsx";
import { ASPECT, AspectTable } from "./aspect-table.tsx";
import { type Line, OverlaidCurves } from "./overlaid-curves.tsx";
import { PairedRuns } from "./paired-runs.tsx";
import { RUN_COLUMNS, RUN_ROW, tableColumns } from "./run-columns.tsx";

const CHOSEN = graphql(
  `query ChosenRuns($ids: [ID!]!) {
    diffRuns(ids: $ids) { ...Aspect }
    evaluationRuns(filter: { ids: $ids, archived: INCLUDED }) {
      nodes { ...RunRow trainingJobs { id name curves { name steps values } } }
    }
  }`,
  [ASPECT, RUN_ROW],
);

type Run = ResultOf<typeof CHOSEN>["evaluationRuns"]["nodes"][number];

const SHOWN = ["experiment", "status", "provenance", "metrics.fidelity", "metrics.responsiveness"];

/** Runs of one experiment share their training, which is drawn once under all their names. */
function linesOf(runs: Run[], names: string[]): Line[] {
  const uses = runs.flatMap(({ trainingJobs }, index) => trainingJobs.map((job) => ({ job, index })));
  return [...groupBy(uses, ({ job }) => job.id).values()].flatMap((users) => {
    const [{ job, index }] = users;
    const series = users.map((user) => names[user.index]).join(", ");
    return job.curves.map((curve) => ({
      ...curve,
      title: `${job.name}: ${curve.name}`,
      series,
      color: seriesColor(index),
    }));
  });
}

/** One run, or several side by side with the first as the reference. */
export function ChosenRuns({ ids }: { ids: string[] }): ReactNode {
  const { data, error } = useQuery(CHOSEN, { variables: { ids } });
  const available = useQuery(RUN_COLUMNS).data?.runColumns ?? [];
  const source = { query: CHOSEN, variables: { ids } };
  const runs = ids.flatMap((id) => data?.evaluationRuns.nodes.filter((run) => run.id === id) ?? []);
  const single = runs.length === 1 ? runs[0] : undefined;
  // Numbered as the paired comparison numbers them.
  const names = runs.map(({ name }, index) =>
    runs.filter((run) => run.name === name).length > 1 ? `${name} #${index + 1}` : name,
  );
  const lines = linesOf(runs, names);
  const [first, ...others] = tableColumns(available.filter(({ name }) => SHOWN.includes(name)));
  const named = (run: Run): ReactNode => (
    <SeriesLabel color={seriesColor(runs.indexOf(run))}>
      <span>{first.cell({ ...run, name: names[runs.indexOf(run)] })}</span>
    </SeriesLabel>
  );
  const reference: Column<Run> = {
    header: "Reference",
    cell: ({ id }) =>
      id === ids[0] ? "Yes" : <Link href={runRoute(id, ...ids.filter((each) => each !== id))}>Use this one</Link>,
  };
  return (
    <Page
      title={ids.length > 1 ? `${ids.length} runs compared` : (single?.name ?? "Run")}
      parent={{ label: "Runs", href: routes.runs }}
      actions={single && <ArchiveButton id={single.id} />}
    >
      <Problem title="This could not be loaded" message={error?.message} />
      {!data && !error && <Skeleton h={240} data-loading />}
      {single && <LabelsBar id={single.id} />}
      {data && (
        <>
          <FiguresSection
            title="Scores"
            description="Means over n students, with 95% intervals."
            provenance={aboutRuns(runs).provenance}
            source={source}
          >
            <DataTable
              label="Scores"
              rows={runs}
              rowKey={({ id }) => id}
              columns={[{ ...first, cell: named }, ...others, ...(single ? [] : [reference])]}
            />
          </FiguresSection>
          {single ? <LineageSection id={single.id} /> : <PairedRuns ids={ids} />}
          <AspectTable title="Settings and data" names={names} aspects={data.diffRuns} source={source} />
        </>
      )}
      {lines.length > 0 && (
        <FiguresSection
          title="Training curves"
          description="Runs that share a training job share its line."
          provenance={aboutRuns(runs).provenance}
          source={source}
        >
          <OverlaidCurves lines={lines} />
        </FiguresSection>
      )}
    </Page>
  );
}
