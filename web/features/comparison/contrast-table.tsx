import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import {
  findingOf,
  nameOf,
  type ShownContrast,
  scaleOf,
  unequalInputs,
} from "../../../core/comparison/contrast-wording.ts";
import { Mean } from "../../shared/display/estimate.tsx";
import { formatPValue } from "../../shared/display/format.ts";
import { Described } from "../../shared/table/columns.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";

function Finding({ contrast }: { contrast: ShownContrast }): ReactNode {
  const isWorse = contrast.difference.mean > 0 === Boolean(contrast.scale?.lowerIsBetter);
  const color = isWorse ? "red" : "teal";
  return <Badge color={contrast.significant ? color : "gray"}>{findingOf(contrast)}</Badge>;
}

const COLUMNS: Column<ShownContrast>[] = [
  {
    header: "Contrast",
    cell: (contrast) => (
      <Described description={unequalInputs(contrast)} whole>
        {nameOf(contrast)}
      </Described>
    ),
  },
  { header: "Metric", cell: (contrast) => scaleOf(contrast).name },
  {
    header: "Difference",
    numeric: true,
    cell: (contrast) => <Mean of={contrast.difference} format={scaleOf(contrast).format} />,
  },
  { header: "p", numeric: true, cell: ({ pValue }) => formatPValue(pValue) },
  { header: "Adjusted p", numeric: true, cell: ({ adjustedPValue }) => formatPValue(adjustedPValue) },
  { header: "Finding", numeric: true, cell: (contrast) => <Finding contrast={contrast} /> },
];

export function ContrastTable({ label, contrasts }: { label: string; contrasts: ShownContrast[] }): ReactNode {
  return (
    <DataTable
      label={label}
      columns={COLUMNS}
      rows={contrasts}
      rowKey={(contrast) => `${contrast.metric} ${nameOf(contrast)}`}
    />
  );
}
