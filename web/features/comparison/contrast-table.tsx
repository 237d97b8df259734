import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { Mean } from "../../shared/display/estimate.tsx";
import { formatPValue } from "../../shared/display/format.ts";
import { Described } from "../../shared/table/columns.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import { type Contrast, nameOf, scaleOf, unequalInputs } from "./contrast.ts";

export const TEST_METHOD =
  "Two-sided paired permutation tests over students, with Holm's correction over this table. The intervals are not corrected.";

function Finding({ contrast: { significant, difference, pValue, scale } }: { contrast: Contrast }): ReactNode {
  if (pValue === null) return <Badge color="gray">Too few to test</Badge>;
  if (!significant) return <Badge color="gray">Could be noise</Badge>;
  const isHigher = difference.mean > 0;
  return (
    <Badge color={isHigher === Boolean(scale?.lowerIsBetter) ? "red" : "teal"}>{isHigher ? "Higher" : "Lower"}</Badge>
  );
}

const COLUMNS: Column<Contrast>[] = [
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
