import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import type { Enum } from "../api/graphql.ts";

const PROVENANCES: Record<Enum<"Provenance">, { label: string; color: string; meaning: string }> = {
  MEASURED: { label: "Measured", color: "indigo", meaning: "Measured here, on real records" },
  IMPORTED: {
    label: "Imported",
    color: "gray",
    meaning: "Measured elsewhere, and read from a file or logged by a script",
  },
  PUBLISHED: {
    label: "Published",
    color: "grape",
    meaning: "Taken from a paper, and never tested against measured figures",
  },
  SYNTHETIC: {
    label: "Synthetic",
    color: "yellow",
    meaning: "Generated records, which say nothing about real students",
  },
};

export function ProvenanceBadge({ provenance }: { provenance: Enum<"Provenance"> }): ReactNode {
  const { label, color, meaning } = PROVENANCES[provenance];
  return (
    <Badge component="span" color={color} title={meaning}>
      {label}
    </Badge>
  );
}
