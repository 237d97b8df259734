import type { Board } from "../../../core/chess/board.ts";
import { parseFen, toFen } from "../../../core/chess/fen.ts";
import { legalMoves } from "../../../core/chess/legal-moves.ts";
import { NO_MOVE, toUci } from "../../../core/chess/move.ts";
import { parseSan, parseUci, toSan } from "../../../core/chess/notation.ts";

interface LineEnd {
  board: Board;
  fen: string;
  /** In UCI. */
  legal: string[];
  /** Such as "4… Nxe5 5. d4". */
  notation: string;
}

/** Plays a line of legal moves in UCI. */
export function playLine(fen: string, line: string[]): LineEnd {
  const board = parseFen(fen);
  const written = line.map((uci, index) => {
    const move = parseUci(board, uci);
    const number = (board.ply >> 1) + 1;
    const prefix = board.ply % 2 === 0 ? `${number}. ` : index === 0 ? `${number}… ` : "";
    const san = toSan(board, move);
    board.make(move);
    return prefix + san;
  });
  return { board, fen: toFen(board), legal: legalMoves(board).map(toUci), notation: written.join(" ") };
}

/** SAN or UCI, as UCI. A piece's letter may be in lower case, though "b" is first tried as a pawn. */
export function readTypedMove(board: Board, typed: string): string | undefined {
  const text = typed.trim();
  const capitalised = text.replace(/^.|o/g, (letter) => letter.toUpperCase());
  const move = parseUci(board, text) || parseSan(board, text) || parseSan(board, capitalised);
  return move === NO_MOVE ? undefined : toUci(move);
}
