import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { Mean } from "../../shared/display/estimate.tsx";
import { formatDifference, formatEnum, formatPValue } from "../../shared/display/format.ts";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import { type Contrast, nameOf } from "./contrast.ts";

export const TEST_METHOD =
  "Two-sided paired permutation tests over students, with Holm's correction over this table. The intervals are not corrected.";

function Finding({ contrast: { significant, difference } }: { contrast: Contrast }): ReactNode {
  if (!significant) return <Badge color="gray">Could be noise</Badge>;
  return difference.mean > 0 ? <Badge color="teal">Higher</Badge> : <Badge color="red">Lower</Badge>;
}

const COLUMNS: Column<Contrast>[] = [
  { header: "Contrast", cell: nameOf },
  { header: "Metric", cell: ({ metric }) => formatEnum(metric) },
  { header: "Difference", numeric: true, cell: ({ difference }) => <Mean of={difference} format={formatDifference} /> },
  { header: "p", numeric: true, cell: ({ pValue }) => formatPValue(pValue) },
  { header: "Adjusted p", numeric: true, cell: ({ adjustedPValue }) => formatPValue(adjustedPValue) },
  { header: "Finding", numeric: true, cell: (contrast) => <Finding contrast={contrast} /> },
];

export function ContrastTable({ label, contrasts }: { label: string; contrasts: Contrast[] }): ReactNode {
  return (
    <DataTable
      label={label}
      columns={COLUMNS}
      rows={contrasts}
      rowKey={(contrast) => `${contrast.metric} ${nameOf(contrast)}`}
    />
  );
}
