import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { formatSignedGap } from "../../../core/studies/result-wording.ts";
import type { Scale } from "../../../core/studies/rubric.ts";
import { formatCount, formatDuration } from "../../shared/display/format.ts";
import { type LocalColumn, LocalList } from "../../shared/table/local-list.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { Results, ResultsProps } from "./results.ts";

type Rater = Results["raters"][number];

function numberColumn(
  header: string,
  value: (rater: Rater) => number | null,
  format: (value: number) => string,
): LocalColumn<Rater> {
  const cell = (rater: Rater): ReactNode => {
    const number = value(rater);
    return number === null ? null : format(number);
  };
  return { header, numeric: true, value, cell };
}

function leniencyColumn(scale: Scale): LocalColumn<Rater> {
  return numberColumn(
    scale.name,
    ({ leniency }) => leniency.find((each) => each.scale === scale.key)?.value ?? null,
    (gap) => formatSignedGap(scale, gap),
  );
}

function checksOf({ checksPassed, checksFailed }: Rater): ReactNode {
  const total = checksPassed + checksFailed;
  return total === 0 ? null : <Badge color={checksFailed > 0 ? "red" : "teal"}>{`${checksPassed} of ${total}`}</Badge>;
}

export function Raters({ results: { raters, scales, provenances }, source }: ResultsProps): ReactNode {
  return (
    <FiguresSection
      title="Raters"
      provenance={provenances}
      description="Under each scale is the rater's leniency: how far they score above the other raters of the same items."
    >
      <LocalList
        label="raters"
        scope="raters"
        source={source}
        rows={raters}
        rowKey={({ annotator }) => annotator.id}
        columns={[
          {
            header: "Rater",
            value: ({ annotator }) => annotator.pseudonym,
            cell: ({ annotator }) => annotator.pseudonym,
          },
          numberColumn("Chess rating", ({ annotator }) => annotator.chessRating, String),
          numberColumn("Ratings", ({ ratings }) => ratings, formatCount),
          ...scales.map(({ scale }) => leniencyColumn(scale)),
          numberColumn(
            "Median time",
            ({ medianSeconds }) => medianSeconds,
            (seconds) => formatDuration(1000 * seconds),
          ),
          { header: "Checks passed", numeric: true, value: ({ checksFailed }) => -checksFailed, cell: checksOf },
        ]}
        empty={null}
      />
    </FiguresSection>
  );
}
