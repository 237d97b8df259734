import { describe, expect, it } from "vitest";
import type { Board } from "./board.ts";
import { staticExchange } from "./exchange.ts";
import { parseFen, START_FEN, toFen } from "./fen.ts";
import { legalMoves } from "./legal-moves.ts";
import { type Move, promotionOf, toUci } from "./move.ts";
import { FULL_PLIES, MAX_PLIES, quickScores } from "./quick-search.ts";
import { worthAtAGlance } from "./worth.ts";

/** The same tree with nothing cut off. The worth is for the side that plays `move`. */
function minimax(board: Board, move: Move, ply: number): number {
  board.make(move);
  let replies = legalMoves(board);
  const worths: number[] = [];
  if (ply === MAX_PLIES || (ply >= FULL_PLIES && !board.inCheck())) {
    worths.push(worthAtAGlance(board));
    const isSoundCapture = (reply: Move): boolean =>
      board.capturedRole(reply) + promotionOf(reply) > 0 && staticExchange(board, reply) >= 0;
    replies = ply === MAX_PLIES ? [] : replies.filter(isSoundCapture);
  } else if (replies.length === 0) worths.push(board.inCheck() ? -10_000 + Math.ceil(ply / 2) : 0);
  worths.push(...replies.map((reply) => minimax(board, reply, ply + 1)));
  board.unmake();
  return 0 - Math.max(...worths);
}

describe("the built-in search", () => {
  it.each([
    "r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 1",
    "3r2k1/5ppp/2n5/3pp3/3P4/2B2N2/5PPP/4R1K1 b - - 0 1",
    "6k1/5pp1/4q2p/8/2b5/1P3N2/4QPPP/6K1 w - - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
  ])("gives every legal move the score that plain minimax does in %s", (fen) => {
    const board = parseFen(fen);
    const expected = legalMoves(board).map((move) => [toUci(move), minimax(board, move, 1)]);
    expect(quickScores(board)).toEqual(Object.fromEntries(expected));
    expect(toFen(board)).toBe(fen);
  });

  it.each([
    ["a mate", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", 9999],
    ["being mated", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1", "b1a1", -9999],
    ["stalemate", "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", 0],
  ])("sees %s", (_name, fen, move, centipawns) => {
    expect(quickScores(parseFen(fen))[move]).toBe(centipawns);
  });

  it("sees that a fork with check wins the queen", () => {
    const { d5c7, ...others } = quickScores(parseFen("q3k3/8/8/3N4/8/8/7P/6K1 w - - 0 1"));
    expect(d5c7 - Math.max(...Object.values(others))).toBeGreaterThan(500);
  });

  it("finds the start even, and a centre pawn better than a rook's", () => {
    const board = parseFen(START_FEN);
    expect(worthAtAGlance(board)).toBe(0);
    expect(quickScores(board).e2e4).toBeGreaterThan(quickScores(board).a2a3);
  });
});
