import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { PROVENANCES, type Provenance } from "../../../core/provenance.ts";

const COLORS: Record<Provenance, string> = {
  MEASURED: "indigo",
  IMPORTED: "gray",
  PUBLISHED: "grape",
  SYNTHETIC: "yellow",
};

export function ProvenanceBadge({ provenance }: { provenance: Provenance }): ReactNode {
  const { label, meaning } = PROVENANCES[provenance];
  return (
    <Badge component="span" color={COLORS[provenance]} title={meaning} data-provenance={provenance}>
      {label}
    </Badge>
  );
}
