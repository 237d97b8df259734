/**
 * Tests what guidance says against the board. A claim may be about the position before the mistake, after it, or after
 * any move that the text names, and it is false only if none of them bears it out.
 */
import type { Episode } from "../episode.ts";
import type { FalseClaim } from "../false-claim.ts";
import { checkCapture, type Subjects } from "./captures.ts";
import { checkMove, followMoves } from "./named-moves.ts";
import { findPieces } from "./phrases.ts";
import { checkPlacement } from "./placements.ts";
import { Readings } from "./readings.ts";

/** Claims about pieces first, then those about moves. One that is repeated is given once. */
export function checkClaims(guidance: string, episode: Pick<Episode, "problem" | "wrongMove">): FalseClaim[] {
  const [{ fen }, { wrongMove }] = [episode.problem, episode];
  const text = guidance.replace(/[*_`]/g, "").replace(/\s+/g, " ");
  const readings = new Readings(fen, wrongMove);
  const pieces = findPieces(text, readings.before.turn);
  const moves = followMoves(text, pieces, { fen, wrongMove }, readings);
  // "On f3" ends where its piece does, and the piece is the subject.
  const subjects: Subjects = new Map([...moves, ...pieces].map((subject) => [subject.end, subject]));

  const claims = [
    ...pieces.map((piece) => checkPlacement(text, piece, readings) ?? checkCapture(text, piece, subjects, readings)),
    ...moves.map((move) => checkMove(text, move, readings)),
  ].filter((claim) => claim !== undefined);
  return [...new Map(claims.map((claim) => [`${claim.kind} ${claim.explanation}`, claim])).values()];
}
