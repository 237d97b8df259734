import { Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { Mean } from "../../shared/display/estimate.tsx";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { routes } from "../../shared/routes.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { METRICS, RUN_FIGURES, type RunFigures } from "../comparison/run-figures.ts";
import { FAMILY_NAMES } from "../simulators/family.ts";

export const OVERVIEW_TABLE = graphql(
  `fragment OverviewTable on Overview {
    experiments { id name provenance protocol dataset { id domain report { leakage notes } } }
    rows { simulator runs { ...RunFigures } }
  }`,
  [RUN_FIGURES],
);

type Overview = ResultOf<typeof OVERVIEW_TABLE>;
type Row = Overview["rows"][number];
/** An experiment, with the checker of its first run. */
type Column = Overview["experiments"][number] & { domain: string; checker: string | null };

function Heading({
  column: { id, name, domain, provenance, protocol, checker, dataset },
}: {
  column: Column;
}): ReactNode {
  return (
    <Stack gap={2} align="flex-end">
      <Group gap={8} justify="flex-end">
        {domain}
        <ProvenanceBadge provenance={provenance} />
      </Group>
      {Boolean(dataset.report?.leakage.length) && <Caveat>Test data has leaked</Caveat>}
      <Text size="xs" c="dimmed">
        <Link href={routes.experiment(id)}>{name}</Link>
        <br />
        {[protocol, checker].filter(Boolean).join(", ")}
      </Text>
    </Stack>
  );
}

/** One name can stand for different families: `naive` is a network in chess and a rule in math. */
function Simulator({ row: { simulator, runs }, columns }: { row: Row; columns: Column[] }): ReactNode {
  const present = runs.flatMap((run, index) => (run ? { run, domain: columns[index].domain } : []));
  const families = [...groupBy(present, ({ run }) => FAMILY_NAMES[run.simulator.family])];
  return (
    <>
      {simulator}
      {families.map(([family, members]) => (
        <Text key={family} size="xs" c="dimmed">
          {family}
          {families.length > 1 && ` (${members.map(({ domain }) => domain).join(", ")})`}
        </Text>
      ))}
    </>
  );
}

/** A mean, and whatever sets its run apart from the column's heading. */
function Figure({
  run,
  metric,
  column,
}: {
  run: RunFigures;
  metric: (typeof METRICS)[number]["key"];
  column: Column;
}): ReactNode {
  const estimate = run.metrics?.[metric];
  if (!estimate) return "–";
  const otherScoring = run.protocol !== column.protocol ? run.protocol : run.checker !== column.checker && run.checker;
  return (
    <Stack gap={0} align="flex-end">
      <Mean of={estimate} />
      {run.provenance !== column.provenance && <ProvenanceBadge provenance={run.provenance} />}
      {otherScoring && <Caveat>{`Not comparable: ${otherScoring}`}</Caveat>}
      {run.caveat && <Caveat>Answers missing</Caveat>}
    </Stack>
  );
}

export function OverviewTable({ overview: { experiments, rows } }: { overview: Overview }): ReactNode {
  const columns = experiments.map((experiment, index) => ({
    ...experiment,
    domain: DOMAINS[experiment.dataset.domain].name,
    checker: rows.find(({ runs }) => runs[index])?.runs[index]?.checker ?? null,
  }));
  const figures = columns.flatMap((column, index) =>
    METRICS.map(({ key, header }) => ({
      header,
      numeric: true,
      cell: ({ runs: { [index]: run } }: Row) => run && <Figure run={run} metric={key} column={column} />,
    })),
  );
  return (
    <DataTable
      label="Simulators by domain"
      rows={rows}
      rowKey={({ simulator }) => simulator}
      groups={columns.map((column) => ({ key: column.id, heading: <Heading column={column} /> }))}
      columns={[{ header: "Simulator", cell: (row) => <Simulator row={row} columns={columns} /> }, ...figures]}
    />
  );
}
