import type { ReactNode } from "react";
import { SeriesLabel } from "../plot/series.tsx";
import { sanOf } from "./notation.ts";

interface LabelledMove {
  label: string;
  /** In UCI. */
  move: string;
  color: string;
}

/** The key to a board's arrows, in SAN. */
export function MoveLabels({ fen, moves }: { fen: string; moves: LabelledMove[] }): ReactNode {
  return moves.map(({ label, move, color }) => (
    <SeriesLabel key={label} color={color}>
      <span>
        {label} <b>{sanOf(fen, move)}</b>
      </span>
    </SeriesLabel>
  ));
}
