/** What can truthfully be said of a move without naming where it goes. */
import { isAttacked, listTargets, MAX_ATTACKS } from "../../../chess/attacks.ts";
import type { Board } from "../../../chess/board.ts";
import { isCheckmate, legalMoves } from "../../../chess/legal-moves.ts";
import { destinationOf, type Move, originOf, promotionOf } from "../../../chess/move.ts";
import {
  BISHOP,
  colourOf,
  EMPTY,
  KING,
  KNIGHT,
  opposite,
  PAWN,
  pieceOf,
  ROOK,
  type Role,
  roleOf,
} from "../../../chess/pieces.ts";
import { distance, fileOf, NO_SQUARE, rankOf, relativeSquare, type Square } from "../../../chess/squares.ts";

/** What a move achieves. `attack` and `defend` count only what the moved piece did not do before. */
type Purpose =
  | "mate"
  | "promote"
  | "capture"
  | "castle"
  | "check"
  | "answerCheck"
  | "escape"
  | "attack"
  | "defend"
  | "develop"
  | "openFile";

/** Roughly where a move goes, as the mover sees the board. */
type Bearing =
  | "forward"
  | "back"
  | "sideways"
  | "kingside"
  | "queenside"
  | "sameFile"
  | "centre"
  | "edge"
  | "ownHalf"
  | "enemyHalf"
  | "shortStep"
  | "longerStep";

export type ClueKind = Purpose | Bearing;

export interface Clue {
  kind: ClueKind;
  /** The piece captured, promoted to, attacked or defended. */
  role: Role;
  /** Where the piece attacked or defended stands. */
  square: Square;
}

const MAX_CLUES = 3;
const targetBuffer = new Uint8Array(MAX_ATTACKS);

/** Every clue that holds, the most important first. */
export function cluesOf(board: Board, move: Move): Clue[] {
  return [...purposesOf(board, move), ...bearingsOf(board, move).map((kind) => clue(kind))];
}

/** The move's most important clue, then those that best tell it from the same piece's other moves. */
export function tellingClues(board: Board, move: Move): Clue[] {
  const all = cluesOf(board, move);
  const chosen: Clue[] = [];
  let rivals = legalMoves(board)
    .filter((other) => other !== move && originOf(other) === originOf(move))
    .map((other) => cluesOf(board, other));
  const fitting = (candidate: Clue): Clue[][] =>
    rivals.filter((clues) => clues.some((one) => isSameClue(one, candidate)));

  for (let next = all[0]; ; ) {
    chosen.push(next);
    rivals = fitting(next);
    const survivors = all.map((candidate) => fitting(candidate).length);
    const fewest = Math.min(...survivors);
    if (fewest === rivals.length || chosen.length === MAX_CLUES) return all.filter((one) => chosen.includes(one));
    next = all[survivors.indexOf(fewest)];
  }
}

function clue(kind: ClueKind, role: Role = EMPTY, square: Square = NO_SQUARE): Clue {
  return { kind, role, square };
}

export function isSameClue(one: Clue, other: Clue): boolean {
  return one.kind === other.kind && one.role === other.role && one.square === other.square;
}

function purposesOf(board: Board, move: Move): Clue[] {
  const [from, to] = [originOf(move), destinationOf(move)];
  const mover = board.turn;
  const role = roleOf(board.squares[from]);
  const purposes: Clue[] = [];
  if (promotionOf(move) !== EMPTY) purposes.push(clue("promote", promotionOf(move)));
  if (board.capturedRole(move) !== EMPTY) purposes.push(clue("capture", board.capturedRole(move)));
  if (board.isCastling(move)) purposes.push(clue("castle"));
  const wasInCheck = board.inCheck();
  const wasAttacked = role !== KING && isAttacked(board, from, opposite(mover));
  const oldTargets = occupiedTargets(board, from);

  board.make(move);
  if (isCheckmate(board)) purposes.unshift(clue("mate"));
  else if (board.inCheck()) purposes.push(clue("check"));
  if (wasInCheck) purposes.push(clue("answerCheck"));
  if (wasAttacked && !isAttacked(board, to, board.turn)) purposes.push(clue("escape"));
  purposes.push(...newContacts(board, to, oldTargets));
  board.unmake();

  const leavesBackRank = rankOf(relativeSquare(from, mover)) === 0;
  if ((role === KNIGHT || role === BISHOP) && leavesBackRank) purposes.push(clue("develop"));
  if (role === ROOK && fileOf(from) !== fileOf(to) && !hasOwnPawnOn(board, fileOf(to))) purposes.push(clue("openFile"));
  return purposes;
}

function occupiedTargets(board: Board, from: Square): Square[] {
  const targets: Square[] = [];
  for (let index = 0, count = listTargets(board, from, targetBuffer); index < count; index++) {
    if (board.squares[targetBuffer[index]] !== EMPTY) targets.push(targetBuffer[index]);
  }
  return targets;
}

/** After the move: the enemy pieces newly attacked and the threatened own pieces newly defended, dearest first. */
function newContacts(board: Board, movedTo: Square, oldTargets: Square[]): Clue[] {
  const contacts: Clue[] = [];
  for (const square of occupiedTargets(board, movedTo)) {
    const role = roleOf(board.squares[square]);
    if (role === KING || oldTargets.includes(square)) continue;
    if (colourOf(board.squares[square]) === board.turn) contacts.push(clue("attack", role, square));
    else if (isAttacked(board, square, board.turn)) contacts.push(clue("defend", role, square));
  }
  return contacts.sort((one, other) => other.role - one.role);
}

function hasOwnPawnOn(board: Board, file: number): boolean {
  for (let square = file; square < 64; square += 8) {
    if (board.squares[square] === pieceOf(board.turn, PAWN)) return true;
  }
  return false;
}

function bearingsOf(board: Board, move: Move): Bearing[] {
  const role = roleOf(board.squares[originOf(move)]);
  const from = relativeSquare(originOf(move), board.turn);
  const to = relativeSquare(destinationOf(move), board.turn);
  const [file, rank] = [fileOf(to), rankOf(to)];
  const bearings: Bearing[] = [
    rank > rankOf(from) ? "forward" : rank < rankOf(from) ? "back" : "sideways",
    file > fileOf(from) ? "kingside" : file < fileOf(from) ? "queenside" : "sameFile",
    rank < 4 ? "ownHalf" : "enemyHalf",
  ];
  if ((file === 3 || file === 4) && (rank === 3 || rank === 4)) bearings.push("centre");
  if (file === 0 || file === 7 || rank === 0 || rank === 7) bearings.push("edge");
  if (role !== KNIGHT) bearings.push(distance(from, to) === 1 ? "shortStep" : "longerStep");
  return bearings;
}
