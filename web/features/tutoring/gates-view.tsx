import { SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { formatCount, formatEnum, formatShare } from "../../shared/display/format.ts";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { Training } from "./training.ts";

type Gates = NonNullable<Training["gates"]>;

const SCORED_ON = "Scored on positions that neither trained nor calibrated it.";

function classColumns(header: string): Column<Gates["styles"][number], never>[] {
  return [
    { header, cell: ({ name }) => formatEnum(name) },
    { header: "Examples", numeric: true, cell: ({ examples }) => formatCount(examples) },
    { header: "F1", numeric: true, cell: ({ f1 }) => formatShare(f1) },
  ];
}

function caveatsOn({ judge, falseClaims }: Gates): string[] {
  const missed = falseClaims.filter(({ f1 }) => f1 === 0).map(({ name }) => formatEnum(name).toLowerCase());
  const caveats = [
    judge && `The labels are partly model-labelled, by ${judge}.`,
    missed.length > 0 && `It caught no example of these kinds, so do not count on it for them: ${missed.join(", ")}.`,
  ];
  return caveats.filter((caveat) => typeof caveat === "string");
}

interface GatesViewProps {
  training: Training;
  gates: Gates;
  source: QuerySource;
}

export function GatesView({ training: { comparison, settings }, gates, source }: GatesViewProps): ReactNode {
  const figures = { provenance: comparison.provenance, source };
  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }}>
      <FiguresSection
        title="Style gate"
        description={`Lets ${settings.preferredMode} guidance through, and tells the mode with an accuracy of ${formatShare(gates.styleAccuracy)}. ${SCORED_ON}`}
        {...figures}
      >
        <DataTable label="Style gate" rows={gates.styles} rowKey={({ name }) => name} columns={classColumns("Mode")} />
      </FiguresSection>
      <FiguresSection
        title="Perception gate"
        description={`Holds back guidance with false claims, each kind weighted by its F1. A checker that tests claims against the board gave the labels. ${SCORED_ON}`}
        caveats={caveatsOn(gates)}
        {...figures}
      >
        <DataTable<Gates["falseClaims"][number], never>
          label="Perception gate"
          rows={gates.falseClaims}
          rowKey={({ name }) => name}
          columns={[
            ...classColumns("False claim"),
            { header: "Weight", numeric: true, cell: ({ weight }) => formatShare(weight) },
            { header: "Calibration error", numeric: true, cell: (kind) => formatShare(kind.calibrationError) },
          ]}
        />
      </FiguresSection>
    </SimpleGrid>
  );
}
