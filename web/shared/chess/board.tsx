import { type ReactNode, useId } from "react";
import { Chessboard, defaultArrowOptions } from "react-chessboard";
import { describePosition, sideToMove } from "./notation.ts";

interface BoardArrow {
  /** In UCI. */
  move: string;
  color: string;
}

interface BoardProps {
  fen: string;
  /** The side that is to move, unless given. */
  orientation?: "white" | "black";
  /** In UCI. Its squares are tinted. */
  lastMove?: string;
  /** Of several along the same squares, the first is drawn. */
  arrows?: BoardArrow[];
}

export const MISTAKE_COLOR = "#e03131";
export const TARGET_COLOR = "#2b8a3e";

const NOTATION = { color: "#2b303a", fontSize: 10 };
const LAST_MOVE = { background: "#f3e3a1" };

function squaresOf(move: string): [string, string] {
  return [move.slice(0, 2), move.slice(2, 4)];
}

/** A position to look at. */
export function Board({ fen, orientation = sideToMove(fen), lastMove, arrows = [] }: BoardProps): ReactNode {
  // The library finds its squares by CSS selector, which React's ids do not all fit.
  const id = `board${useId().replace(/\W/g, "")}`;
  const distinct = arrows.filter(
    (arrow, index) => arrows.findIndex((other) => other.move.startsWith(arrow.move.slice(0, 4))) === index,
  );
  return (
    <div role="img" aria-label={describePosition(fen)} className="board">
      {/* Every piece would otherwise be a tab stop. */}
      <div inert>
        <Chessboard
          options={{
            id,
            position: fen,
            boardOrientation: orientation,
            allowDragging: false,
            showAnimations: false,
            boardStyle: { borderRadius: 6 },
            lightSquareStyle: { backgroundColor: "#eceff4" },
            darkSquareStyle: { backgroundColor: "#a9b6cb" },
            lightSquareNotationStyle: NOTATION,
            darkSquareNotationStyle: NOTATION,
            alphaNotationStyle: { fontSize: 10, position: "absolute", bottom: 0, right: 3 },
            numericNotationStyle: { fontSize: 10, position: "absolute", top: 1, left: 2 },
            squareStyles: Object.fromEntries(
              (lastMove ? squaresOf(lastMove) : []).map((square) => [square, LAST_MOVE]),
            ),
            arrowOptions: { ...defaultArrowOptions, opacity: 0.85 },
            arrows: distinct.map(({ move, color }) => {
              const [startSquare, endSquare] = squaresOf(move);
              return { startSquare, endSquare, color };
            }),
          }}
        />
      </div>
    </div>
  );
}
