import { Progress, SimpleGrid, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { rangeOf } from "../../../core/studies/rubric.ts";
import { formatCount } from "../../shared/display/format.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { Results, ResultsProps } from "./results.ts";

function Count({ distribution, place }: { distribution: number[]; place: number }): ReactNode {
  const total = distribution.reduce((sum, count) => sum + count, 0);
  return (
    <>
      {formatCount(distribution[place])}
      <Progress
        value={(100 * distribution[place]) / Math.max(1, total)}
        size="sm"
        miw={20}
        color="var(--series-0)"
        aria-hidden
      />
    </>
  );
}

function Distribution({ result: { scale, conditions } }: { result: Results["scales"][number] }): ReactNode {
  return (
    <div>
      <Title order={3}>{scale.name}</Title>
      <DataTable
        label={`Ratings of ${scale.name} by value`}
        rows={conditions}
        rowKey={({ condition }) => condition}
        columns={[
          { header: "Condition", cell: ({ condition }) => condition },
          ...scale.anchors.map((_, place) => ({
            header: scale.kind === "MARKING" ? ["Marked", "None marked"][place] : String(rangeOf(scale)[0] + place),
            cell: ({ distribution }: { distribution: number[] }) => <Count distribution={distribution} place={place} />,
          })),
        ]}
      />
    </div>
  );
}

export function Distributions({ results: { scales, provenances }, source }: ResultsProps): ReactNode {
  return (
    <FiguresSection
      title="Distributions"
      provenance={provenances}
      source={source}
      description="How many ratings took each value. A bar is the value's share of its row."
    >
      <SimpleGrid cols={{ base: 1, lg: 3 }} spacing="lg">
        {scales.map((result) => (
          <Distribution key={result.scale.key} result={result} />
        ))}
      </SimpleGrid>
    </FiguresSection>
  );
}
