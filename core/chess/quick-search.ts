/**
 * A stand-in for an engine: alpha-beta over every reply to a move, then over the captures that follow. It sees
 * hanging pieces, forks with check and mates in one, and nothing deeper.
 */
import type { Board } from "./board.ts";
import { staticExchange } from "./exchange.ts";
import { legalMoves, listLegalMoves, MAX_MOVES } from "./legal-moves.ts";
import { type Move, promotionOf, toUci } from "./move.ts";
import { EMPTY } from "./pieces.ts";
import { mateIn, worthAtAGlance } from "./worth.ts";

/** Scores are cached under this name, so a change that moves any score needs a new version. */
export const QUICK_SEARCH_NAME = "the built-in search, version 1";
/** Half-moves in which every move is tried. */
export const FULL_PLIES = 2;
/** Half-moves in all, with the captures and escapes from check that follow. */
export const MAX_PLIES = 6;

/** Ranks a quiet move below an even trade and above a losing one. */
const QUIET_GAIN = -0.5;

const movesByPly = Array.from({ length: MAX_PLIES }, () => new Uint16Array(MAX_MOVES));

/** Centipawns for the side to move, by legal move in UCI. */
export function quickScores(board: Board): Record<string, number> {
  return Object.fromEntries(
    legalMoves(board).map((move) => [toUci(move), worthOfMove(board, move, 0, -Infinity, Infinity)]),
  );
}

function worthOfMove(board: Board, move: Move, ply: number, alpha: number, beta: number): number {
  board.make(move);
  // Unlike negation, this leaves no -0.
  const worth = 0 - search(board, ply + 1, -beta, -alpha);
  board.unmake();
  return worth;
}

function search(board: Board, ply: number, alpha: number, beta: number): number {
  if (ply === MAX_PLIES) return worthAtAGlance(board);
  const inCheck = board.inCheck();
  const mayStand = ply >= FULL_PLIES && !inCheck;
  let best = mayStand ? worthAtAGlance(board) : -Infinity;
  if (best >= beta) return best;

  const moves = movesByPly[ply];
  const count = listLegalMoves(board, moves);
  if (count === 0 && !mayStand) return inCheck ? mateIn(-Math.ceil(ply / 2)) : 0;
  const promising: { move: Move; gain: number }[] = [];
  for (let index = 0; index < count; index++) {
    const move = moves[index];
    const changesMaterial = board.capturedRole(move) !== EMPTY || promotionOf(move) !== EMPTY;
    const gain = changesMaterial ? staticExchange(board, move) : QUIET_GAIN;
    if (gain >= 0 || !mayStand) promising.push({ move, gain });
  }
  // The best go first, since they cut the most off.
  for (const { move } of promising.sort((one, other) => other.gain - one.gain)) {
    best = Math.max(best, worthOfMove(board, move, ply, Math.max(alpha, best), beta));
    if (best >= beta) break;
  }
  return best;
}
