import { Badge, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Caveat } from "../../shared/display/caveat.tsx";
import { Mean } from "../../shared/display/estimate.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import { FAMILY_NAMES } from "../simulators/family.ts";
import { METRICS, type RunFigures } from "./run-figures.ts";

/** With a `reason`, the run cannot be paired with the others. */
type Row = RunFigures & { reason?: string };

interface RunTableProps {
  label: string;
  runs: Row[];
  colorOf: (simulator: string) => string;
}

export function RunTable({ label, runs, colorOf }: RunTableProps): ReactNode {
  const isMixed = runs.some(({ provenance }) => provenance !== runs[0].provenance);
  const identify = ({ name, simulator, provenance, caveat, reason }: Row): ReactNode => (
    <>
      <Described description={simulator.description} whole>
        <Group gap={8}>
          <SeriesLabel color={colorOf(name)}>{name}</SeriesLabel>
          <Badge color="gray">{FAMILY_NAMES[simulator.family]}</Badge>
          {isMixed && <ProvenanceBadge provenance={provenance} />}
        </Group>
      </Described>
      <Caveat>{reason}</Caveat>
      <Caveat>{caveat}</Caveat>
    </>
  );
  return (
    <DataTable
      label={label}
      rows={runs}
      rowKey={({ id }) => id}
      columns={[
        { header: "Simulator", cell: identify },
        ...METRICS.map(({ key, header }) => ({
          header,
          numeric: true,
          cell: ({ metrics }: Row) => <Mean of={metrics?.[key]} />,
        })),
      ]}
    />
  );
}
