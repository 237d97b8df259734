/** Positions that people supply, which `parseFen` would take on trust. */
import { InputError } from "../input-error.ts";
import type { Board } from "./board.ts";
import { parseFen } from "./fen.ts";
import { BLACK, EMPTY, KING, PAWN, pieceOf, ROOK, roleOf, WHITE } from "./pieces.ts";
import { parseSquare, pawnAdvance, rankOf } from "./squares.ts";

/** Where the king and the rook must stand for each right. */
const CASTLING_HOMES = [
  { letter: "K", colour: WHITE, king: "e1", rook: "h1" },
  { letter: "Q", colour: WHITE, king: "e1", rook: "a1" },
  { letter: "k", colour: BLACK, king: "e8", rook: "h8" },
  { letter: "q", colour: BLACK, king: "e8", rook: "a8" },
] as const;

/** Refuses what the rules forbid at a glance. The two move counters may be left out. */
export function parseLegalFen(fen: string): Board {
  const fields = fen.trim().split(/\s+/);
  const [placement, turn, castling, enPassant, halfmoveClock = "0", moveNumber = "1"] = fields;
  if (fields.length < 4 || fields.length > 6) {
    throw new InputError(`"${fen}" is not a position in FEN, which has four or six fields`);
  }
  const board = parseFen(
    [placement, turn, castling, enPassant, halfmoveClock, moveNumber.replace(/^0+$/, "1")].join(" "),
  );
  const fault =
    faultInPieces(board) ??
    faultInCastling(board, castling) ??
    faultInEnPassant(board, enPassant) ??
    faultInCheck(board);
  if (fault) throw new InputError(`"${fen}" is not a legal position: ${fault}`);
  return board;
}

function faultInPieces({ squares }: Board): string | null {
  const counts = new Uint8Array(pieceOf(BLACK, KING) + 1);
  for (let square = 0; square < 64; square++) {
    if (roleOf(squares[square]) === PAWN && rankOf(square) % 7 === 0) return "a pawn stands on the first or last rank";
    counts[squares[square]]++;
  }
  for (const colour of [WHITE, BLACK] as const) {
    let total = 0;
    for (let role = PAWN; role <= KING; role++) total += counts[pieceOf(colour, role)];
    if (counts[pieceOf(colour, KING)] > 1) return "a side has more than one king";
    if (counts[pieceOf(colour, PAWN)] > 8) return "a side has more than 8 pawns";
    if (total > 16) return "a side has more than 16 pieces";
  }
  return null;
}

function faultInCastling({ squares }: Board, rights: string): string | null {
  const lost = CASTLING_HOMES.find(
    ({ letter, colour, king, rook }) =>
      rights.includes(letter) &&
      (squares[parseSquare(king)] !== pieceOf(colour, KING) || squares[parseSquare(rook)] !== pieceOf(colour, ROOK)),
  );
  return lost ? `the castling right ${lost.letter} needs a king on ${lost.king} and a rook on ${lost.rook}` : null;
}

function faultInEnPassant({ squares, turn }: Board, name: string): string | null {
  if (name === "-") return null;
  const passed = parseSquare(name);
  const possible =
    rankOf(passed) === (turn === WHITE ? 5 : 2) &&
    squares[passed] === EMPTY &&
    squares[passed - pawnAdvance(turn)] === pieceOf(turn === WHITE ? BLACK : WHITE, PAWN);
  return possible ? null : `no pawn has just passed ${name}`;
}

function faultInCheck(board: Board): string | null {
  board.turn ^= 1;
  const exposed = board.inCheck();
  board.turn ^= 1;
  return exposed ? "the side that has just moved is in check" : null;
}
