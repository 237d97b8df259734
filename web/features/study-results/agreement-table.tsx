import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatCount, formatShare } from "../../shared/display/format.ts";
import { DataTable } from "../../shared/table/data-table.tsx";

export const AGREEMENT = graphql("fragment Alpha on Agreement { scale { key name } items nominal ordinal }");

const formatAlpha = (alpha: number | null): string | null => (alpha === null ? null : formatShare(alpha));

export function AgreementTable({ agreements }: { agreements: ResultOf<typeof AGREEMENT>[] }): ReactNode {
  return (
    <DataTable
      label="Agreement"
      rows={agreements}
      rowKey={({ scale }) => scale.key}
      columns={[
        { header: "Scale", cell: ({ scale }) => scale.name },
        { header: "Nominal", numeric: true, cell: ({ nominal }) => formatAlpha(nominal) },
        { header: "Ordinal", numeric: true, cell: ({ ordinal }) => formatAlpha(ordinal) },
        { header: "Items", numeric: true, cell: ({ items }) => formatCount(items) },
      ]}
    />
  );
}
