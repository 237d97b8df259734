/** Forsyth-Edwards Notation. */
import { InputError } from "../input-error.ts";
import { Board } from "./board.ts";
import { BLACK, colourOf, EMPTY, KING, pieceOf, roleOf, WHITE } from "./pieces.ts";
import { parseSquare, SQUARE_NAMES } from "./squares.ts";

export const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** Indexed by piece. */
const PIECE_LETTERS = " PNBRQK  pnbrqk";
/** In the order of the bits of `Board.castling`. */
const CASTLING_LETTERS = "KQkq";
const CASTLING_FIELDS = Array.from(
  { length: 16 },
  (_, rights) => [...CASTLING_LETTERS].filter((_letter, bit) => rights & (1 << bit)).join("") || "-",
);
const [SLASH, ZERO] = ["/".charCodeAt(0), "0".charCodeAt(0)];
const FEN_PATTERN =
  /^((?:[1-8PNBRQKpnbrqk]{1,8}\/){7}[1-8PNBRQKpnbrqk]{1,8}) ([wb]) (-|K?Q?k?q?) (-|[a-h][36]) (\d+) (\d+)$/;

/** Checks the form and the kings, and trusts that a game can reach the position. */
export function parseFen(fen: string): Board {
  const fields = FEN_PATTERN.exec(fen);
  const board = new Board();
  if (!fields || !placePieces(board, fields[1])) throw new InputError(`"${fen}" is not a position in FEN`);
  const [, , turn, castling, enPassant, halfmoveClock, moveNumber] = fields;
  board.turn = turn === "w" ? WHITE : BLACK;
  board.castling = Math.max(0, CASTLING_FIELDS.indexOf(castling));
  board.halfmoveClock = Number(halfmoveClock);
  board.ply = 2 * (Number(moveNumber) - 1) + board.turn;
  if (enPassant !== "-") board.offerEnPassant(parseSquare(enPassant));
  return board;
}

/** False unless every rank has eight squares and each side has a king. */
function placePieces(board: Board, placement: string): boolean {
  let rank = 7;
  let file = 0;
  for (const letter of placement) {
    if (letter === "/") {
      if (file !== 8) return false;
      rank--;
      file = 0;
    } else if (letter <= "8") {
      file += Number(letter);
    } else {
      const piece = PIECE_LETTERS.indexOf(letter);
      if (roleOf(piece) === KING) board.kings[colourOf(piece)] = rank * 8 + file;
      board.squares[rank * 8 + file++] = piece;
    }
  }
  const { squares, kings } = board;
  return file === 8 && squares[kings[WHITE]] === pieceOf(WHITE, KING) && squares[kings[BLACK]] === pieceOf(BLACK, KING);
}

export function toFen(board: Board): string {
  const codes: number[] = [];
  for (let rank = 7; rank >= 0; rank--) {
    let gap = 0;
    for (let file = 0; file < 8; file++) {
      const piece = board.squares[rank * 8 + file];
      if (piece === EMPTY) gap++;
      if (gap > 0 && (piece !== EMPTY || file === 7)) codes.push(ZERO + gap);
      if (piece === EMPTY) continue;
      codes.push(PIECE_LETTERS.charCodeAt(piece));
      gap = 0;
    }
    if (rank > 0) codes.push(SLASH);
  }
  const state = `${"wb"[board.turn]} ${CASTLING_FIELDS[board.castling]} ${SQUARE_NAMES[board.enPassant] ?? "-"}`;
  return `${String.fromCharCode(...codes)} ${state} ${board.halfmoveClock} ${(board.ply >> 1) + 1}`;
}
