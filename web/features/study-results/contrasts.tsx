import type { ReactNode } from "react";
import { nameOf } from "../../../core/comparison/contrast-wording.ts";
import { GAP_KEY, RATING_TEST_METHOD, ratingContrasts } from "../../../core/studies/result-wording.ts";
import { ContrastTable } from "../comparison/contrast-table.tsx";
import { DifferencePlots } from "../comparison/difference-plot.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { ResultsProps } from "./results.ts";

export function Contrasts({ results: { scales, provenances }, source, report }: ResultsProps): ReactNode {
  const contrasts = ratingContrasts(scales);
  if (contrasts.length === 0) return null;
  return (
    <>
      <FiguresSection title="Differences" provenance={provenances} description={GAP_KEY}>
        <DifferencePlots contrasts={contrasts} rowName={nameOf} />
      </FiguresSection>
      <FiguresSection
        title="Contrasts"
        provenance={provenances}
        source={source}
        description={RATING_TEST_METHOD}
        download={{ ...report, table: "tests" }}
      >
        <ContrastTable label="Contrasts" contrasts={contrasts} />
      </FiguresSection>
    </>
  );
}
