import { type PointerEvent, type ReactNode, useState } from "react";
import { defaultPieces } from "react-chessboard";
import type { Board } from "../../../core/chess/board.ts";
import { colourOf, ROLE_LETTERS, roleOf } from "../../../core/chess/pieces.ts";
import { parseSquare, SQUARE_NAMES } from "../../../core/chess/squares.ts";
import classes from "./board.module.css";

interface SquareGridProps {
  board: Board;
  orientation: "white" | "black";
  /** In UCI. */
  legal: string[];
  named: string[];
  stressed: string[];
  /** Origin and destination, without a promotion. */
  onMove: (squares: string) => void;
}

/** Lies over the drawn board. It lights squares up, and takes moves by two taps or clicks, or by a drag. */
export function SquareGrid({ board, orientation, legal, named, stressed, onMove }: SquareGridProps): ReactNode {
  const [selected, select] = useState<string | null>(null);
  const [drag, setDrag] = useState<{ left: number; top: number } | null>(null);
  const squares = SQUARE_NAMES.map((_, place) => SQUARE_NAMES[place ^ (orientation === "white" ? 56 : 7)]);
  const canPlay = (start: string): boolean => legal.some((move) => move.startsWith(start));
  const piece = selected && board.squares[parseSquare(selected)];

  function press(square: string): void {
    if (selected && canPlay(selected + square)) onMove(selected + square);
    else select(square !== selected && canPlay(square) ? square : null);
  }

  function follow({ buttons, pointerType, clientX, clientY, currentTarget }: PointerEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const isDragging = selected && buttons === 1 && pointerType !== "touch";
    setDrag(isDragging ? { left: clientX - left, top: clientY - top } : null);
  }

  // A finger acts when it lifts, so that scrolling past the board moves nothing.
  function release({ pointerType, button }: PointerEvent, square: string): void {
    if (pointerType === "touch" || (button === 0 && selected && canPlay(selected + square))) press(square);
    setDrag(null);
  }

  return (
    <div className={classes.grid} aria-hidden onPointerMove={follow} onPointerLeave={() => setDrag(null)}>
      {squares.map((square) => (
        <div
          key={square}
          data-name={square}
          data-light={stressed.includes(square) ? "strong" : named.includes(square) ? "gentle" : undefined}
          data-selected={square === selected || undefined}
          data-movable={canPlay(square) || undefined}
          data-target={(selected && canPlay(selected + square)) || undefined}
          onPointerDown={({ pointerType, button }) => pointerType !== "touch" && button === 0 && press(square)}
          onPointerUp={(event) => release(event, square)}
        />
      ))}
      {drag && piece ? (
        <span className={classes.dragged} style={drag}>
          {defaultPieces["wb"[colourOf(piece)] + ROLE_LETTERS[roleOf(piece)]]()}
        </span>
      ) : null}
    </div>
  );
}
