import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import type { Enum } from "../../shared/api/graphql.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";

interface OriginBadgeProps {
  adapter: { lineage: { origin: Enum<"AdapterOrigin"> }; experiment: { provenance: Enum<"Provenance"> } };
}

/** An adapter that was trained elsewhere does not share its experiment's provenance. */
export function OriginBadge({ adapter: { lineage, experiment } }: OriginBadgeProps): ReactNode {
  if (lineage.origin !== "REGISTERED") return <ProvenanceBadge provenance={experiment.provenance} />;
  return (
    <Badge component="span" color="gray" title="Trained elsewhere, on records that we cannot know">
      Registered
    </Badge>
  );
}
