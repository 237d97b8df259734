/** Moves as text, in a given position. The readers return `NO_MOVE` for what is unreadable, ambiguous or illegal. */
import { listAttackers, MAX_ATTACKS } from "./attacks.ts";
import { type Board, KINGSIDE, QUEENSIDE } from "./board.ts";
import { castlingMove, isCheckmate, isLegal } from "./legal-moves.ts";
import { destinationOf, type Move, moveOf, NO_MOVE, originOf, promotionOf } from "./move.ts";
import { colourOf, EMPTY, PAWN, pieceOf, ROLE_LETTERS, ROOK, type Role, roleOf } from "./pieces.ts";
import { fileOf, NO_SQUARE, parseSquare, pawnAdvance, rankOf, SQUARE_NAMES, type Square, squareAt } from "./squares.ts";

const ANY = -1;
const attackers = new Uint8Array(MAX_ATTACKS);

/** Castling may also be written as the king taking its own rook. */
export function parseUci(board: Board, uci: string): Move {
  const from = parseSquare(uci);
  const to = parseSquare(uci, 2);
  const promotion = uci.length === 5 ? roleNamed(uci[4].toUpperCase()) : EMPTY;
  if (from === NO_SQUARE || to === NO_SQUARE || uci.length !== (promotion === EMPTY ? 4 : 5)) return NO_MOVE;
  if (from === board.kings[board.turn] && board.squares[to] === pieceOf(board.turn, ROOK) && promotion === EMPTY) {
    if (to === from + 3) return castlingMove(board, KINGSIDE);
    if (to === from - 4) return castlingMove(board, QUEENSIDE);
  }
  return legalOrNone(board, moveOf(from, to, promotion));
}

/**
 * Reads standard algebraic notation and its looser spellings: 0-0, e8Q, Ng1-f3, and a missing or needless x, + or #.
 * It looks back from the destination, so no list of moves is made.
 */
export function parseSan(board: Board, san: string): Move {
  let end = san.length;
  while (end > 0 && isSuffix(san[end - 1])) end--;
  if (san[0] === "O" || san[0] === "0") return parseCastling(board, san.slice(0, end).replaceAll("0", "O"));

  const promotion = san[end - 1] > "9" ? roleNamed(san[--end].toUpperCase()) : EMPTY;
  if (promotion === EMPTY && san[end] > "@") return NO_MOVE;
  if (promotion !== EMPTY && san[end - 1] === "=") end--;
  const to = parseSquare(san, end - 2);
  if (to === NO_SQUARE) return NO_MOVE;

  const named = roleNamed(san[0]);
  let file = ANY;
  let rank = ANY;
  for (let index = named === EMPTY ? 0 : 1; index < end - 2; index++) {
    const letter = san[index];
    if (letter >= "a" && letter <= "h") file = letter.charCodeAt(0) - 97;
    else if (letter >= "1" && letter <= "8") rank = Number(letter) - 1;
    else if (letter !== "x" && letter !== "-") return NO_MOVE;
  }
  if (named > PAWN) return promotion === EMPTY ? findPieceMove(board, named, to, file, rank) : NO_MOVE;
  const from = rank === ANY ? pawnOrigin(board, to, file) : squareAt(file, rank);
  // With its whole origin given, as in g1f3, a move needs no piece letter.
  if (from === NO_SQUARE || (rank === ANY && roleOf(board.squares[from]) !== PAWN)) return NO_MOVE;
  return legalOrNone(board, moveOf(from, to, promotion));
}

export function toSan(board: Board, move: Move): string {
  const body = sanWithoutCheck(board, move);
  board.make(move);
  const suffix = isCheckmate(board) ? "#" : board.inCheck() ? "+" : "";
  board.unmake();
  return body + suffix;
}

function legalOrNone(board: Board, move: Move): Move {
  return isLegal(board, move) ? move : NO_MOVE;
}

function isSuffix(letter: string): boolean {
  return letter === "+" || letter === "#" || letter === "!" || letter === "?";
}

function roleNamed(letter: string): Role {
  return letter >= "B" && letter <= "R" ? Math.max(EMPTY, ROLE_LETTERS.indexOf(letter)) : EMPTY;
}

function parseCastling(board: Board, text: string): Move {
  if (text === "O-O") return castlingMove(board, KINGSIDE);
  return text === "O-O-O" ? castlingMove(board, QUEENSIDE) : NO_MOVE;
}

function pawnOrigin(board: Board, to: Square, file: number): Square {
  const rankStep = pawnAdvance(board.turn) / 8;
  if (file !== ANY) return squareAt(file, rankOf(to) - rankStep);
  const behind = squareAt(fileOf(to), rankOf(to) - rankStep);
  return board.squares[behind] === EMPTY ? squareAt(fileOf(to), rankOf(to) - 2 * rankStep) : behind;
}

/** The one legal move of such a piece to `to`, from the given file and rank. */
function findPieceMove(board: Board, role: Role, to: Square, file: number, rank: number): Move {
  const { squares, turn } = board;
  if (squares[to] !== EMPTY && colourOf(squares[to]) === turn) return NO_MOVE;
  let found = NO_MOVE;
  for (let index = 0, count = listAttackers(board, to, turn, attackers); index < count; index++) {
    const from = attackers[index];
    if (roleOf(squares[from]) !== role) continue;
    if ((file !== ANY && fileOf(from) !== file) || (rank !== ANY && rankOf(from) !== rank)) continue;
    if (!board.keepsKingSafe(moveOf(from, to))) continue;
    if (found !== NO_MOVE) return NO_MOVE;
    found = moveOf(from, to);
  }
  return found;
}

function sanWithoutCheck(board: Board, move: Move): string {
  const from = originOf(move);
  const to = destinationOf(move);
  if (board.isCastling(move)) return to > from ? "O-O" : "O-O-O";
  const role = roleOf(board.squares[from]);
  const capture = board.capturedRole(move) === EMPTY ? "" : "x";
  if (role !== PAWN) return ROLE_LETTERS[role] + disambiguation(board, role, from, to) + capture + SQUARE_NAMES[to];
  const promotion = promotionOf(move) === EMPTY ? "" : `=${ROLE_LETTERS[promotionOf(move)]}`;
  return (capture && SQUARE_NAMES[from][0] + capture) + SQUARE_NAMES[to] + promotion;
}

/** As little of the origin as tells the move from its rivals. */
function disambiguation(board: Board, role: Role, from: Square, to: Square): string {
  if (findPieceMove(board, role, to, ANY, ANY) !== NO_MOVE) return "";
  if (findPieceMove(board, role, to, fileOf(from), ANY) !== NO_MOVE) return SQUARE_NAMES[from][0];
  if (findPieceMove(board, role, to, ANY, rankOf(from)) !== NO_MOVE) return SQUARE_NAMES[from][1];
  return SQUARE_NAMES[from];
}
