import type { ReactNode } from "react";
import { nameOf } from "../comparison/contrast.ts";
import { ContrastTable } from "../comparison/contrast-table.tsx";
import { DifferencePlots } from "../comparison/difference-plot.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { ResultsProps } from "./results.ts";
import { formatSignedGap } from "./scale-format.ts";

export function Contrasts({ results: { scales, provenances }, source }: ResultsProps): ReactNode {
  const contrasts = scales.flatMap(({ scale, contrasts: pairs }) =>
    pairs.map(({ condition, ...contrast }) => ({
      ...contrast,
      system: condition,
      metric: scale.key,
      perStudent: [],
      scale: { name: scale.name, format: (gap: number) => formatSignedGap(scale, gap) },
    })),
  );
  if (contrasts.length === 0) return null;
  return (
    <>
      <FiguresSection
        title="Differences"
        provenance={provenances}
        description="With 95% intervals. A dot is filled if it can be told from noise. pp are percentage points."
      >
        <DifferencePlots contrasts={contrasts} rowName={nameOf} />
      </FiguresSection>
      <FiguresSection
        title="Contrasts"
        provenance={provenances}
        source={source}
        description="Paired by position and by rater, two-sided, with Holm's correction within each scale. The intervals are not corrected."
      >
        <ContrastTable label="Contrasts" contrasts={contrasts} />
      </FiguresSection>
    </>
  );
}
