/** What a player sees at a glance: who attacks what, what hangs and how safe each king is. Nothing is searched. */
import { firstPieceAlong, listTargets, MAX_ATTACKS, slidesAlong } from "../../../chess/attacks.ts";
import type { Board } from "../../../chess/board.ts";
import { materialAtRisk } from "../../../chess/exchange.ts";
import {
  BISHOP,
  BLACK,
  type Colour,
  colourOf,
  EMPTY,
  KING,
  KNIGHT,
  opposite,
  PAWN,
  pieceOf,
  QUEEN,
  ROLE_VALUES,
  ROOK,
  type Role,
  roleOf,
  WHITE,
} from "../../../chess/pieces.ts";
import {
  DIRECTION_COUNT,
  FIRST_DIAGONAL,
  FIRST_JUMP,
  fileOf,
  NO_SQUARE,
  rankOf,
  type Square,
  step,
} from "../../../chess/squares.ts";

/** How one side stands. Each measure is scaled to about the size of 1. */
export const MEASURE_COUNT = 15;
const MOBILITY = 0;
export const LARGEST_RISK = 1;
const SECOND_RISK = 2;
const PIECES_AT_RISK = 3;
const PIECES_ATTACKED = 4;
const PIECES_LOOSE = 5;
const KING_PRESSURE = 6;
const KING_FLIGHTS = 7;
const CHECKS_FACED = 8;
const MATE_FACED = 9;
const FORKS_FACED = 10;
const PINS = 11;
const WEAK_PAWNS = 12;
const PASSED_PAWNS = 13;
const MATERIAL = 14;

const targets = new Uint8Array(MAX_ATTACKS);
const occupied = new Uint8Array(64);
const rangeBetween = (low: number, high: number): number => (1 << high) - (1 << low);

export class Survey {
  /** By `colour * MEASURE_COUNT + measure`. */
  readonly measures = new Float32Array(2 * MEASURE_COUNT);
  /** By square: what its piece stands to lose, in pawns. */
  readonly risk = new Uint8Array(64);
  /** By `colour * 64 + square`: the number of attackers times 256, plus a bit for each of their roles. */
  private readonly control = new Uint16Array(128);
  private readonly squares = new Uint8Array(64);
  /** By `colour * 10 + file + 1`: a bit for each rank that has a pawn. */
  private readonly pawns = new Uint8Array(20);

  /** `earlier` is the survey from one move before, if there is one: most of its exchanges still hold. */
  take(board: Board, earlier?: Survey): void {
    const { measures, control, pawns } = this;
    const { squares } = board;
    this.squares.set(squares);
    measures.fill(0);
    control.fill(0);
    pawns.fill(0);
    this.risk.fill(0);
    let pieces = 0;
    for (let square = 0; square < 64; square++) {
      if (squares[square] === EMPTY) continue;
      const colour = colourOf(squares[square]);
      const role = roleOf(squares[square]);
      const count = listTargets(board, square, targets);
      for (let index = 0; index < count; index++) {
        const at = colour * 64 + targets[index];
        control[at] = (control[at] + 256) | (1 << role);
      }
      if (role === KING) continue;
      occupied[pieces++] = square;
      if (role === PAWN) pawns[colour * 10 + fileOf(square) + 1] |= 1 << rankOf(square);
      else measures[colour * MEASURE_COUNT + MOBILITY] += count / 10;
    }
    for (let index = 0; index < pieces; index++) this.weighPiece(board, occupied[index], earlier);
    this.weighKing(board, WHITE);
    this.weighKing(board, BLACK);
  }

  attackers(square: Square, by: Colour): number {
    return this.control[by * 64 + square] >> 8;
  }

  /** `EMPTY` when there is none. */
  cheapestAttacker(square: Square, by: Colour): Role {
    const roles = this.control[by * 64 + square] & 255;
    return roles === 0 ? EMPTY : 31 - Math.clz32(roles & -roles);
  }

  hasPawnOn(file: number, colour: Colour): boolean {
    return this.pawns[colour * 10 + file + 1] !== 0;
  }

  /** Whether no enemy pawn could stop a pawn of `colour` on this square. */
  isPassed(square: Square, colour: Colour): boolean {
    const at = opposite(colour) * 10 + fileOf(square) + 1;
    const ahead = colour === WHITE ? rangeBetween(rankOf(square) + 1, 8) : rangeBetween(0, rankOf(square));
    return ((this.pawns[at - 1] | this.pawns[at] | this.pawns[at + 1]) & ahead) === 0;
  }

  private hasAttacker(square: Square, by: Colour, role: Role): boolean {
    return (this.control[by * 64 + square] & (1 << role)) !== 0;
  }

  private weighPiece(board: Board, square: Square, earlier?: Survey): void {
    const { measures, pawns } = this;
    const colour = colourOf(board.squares[square]);
    const role = roleOf(board.squares[square]);
    const side = colour * MEASURE_COUNT;
    measures[side + MATERIAL] += ROLE_VALUES[role] / 20;
    if (role === PAWN) {
      const at = colour * 10 + fileOf(square) + 1;
      if ((pawns[at - 1] | pawns[at + 1]) === 0) measures[side + WEAK_PAWNS] += 0.5;
      if (pawns[at] !== 1 << rankOf(square)) measures[side + WEAK_PAWNS] += 0.25;
      const advance = colour === WHITE ? rankOf(square) : 7 - rankOf(square);
      if (this.isPassed(square, colour)) measures[side + PASSED_PAWNS] += (advance * advance) / 20;
    } else if (this.attackers(square, colour) === 0) measures[side + PIECES_LOOSE] += 0.5;
    if (role === QUEEN) this.weighPins(board, square, colour);

    const attackers = this.attackers(square, opposite(colour));
    if (attackers === 0) return;
    measures[side + PIECES_ATTACKED] += attackers / 2;
    this.risk[square] = this.riskOn(board, square, earlier);
    if (this.risk[square] === 0) return;
    const risk = Math.sqrt(this.risk[square]) / 2;
    measures[side + PIECES_AT_RISK] += 0.5;
    measures[side + SECOND_RISK] = Math.max(
      measures[side + SECOND_RISK],
      Math.min(risk, measures[side + LARGEST_RISK]),
    );
    measures[side + LARGEST_RISK] = Math.max(risk, measures[side + LARGEST_RISK]);
  }

  /** Playing out exchanges is the dearest part of a survey, so it is done only where the attackers have changed. */
  private riskOn(board: Board, square: Square, earlier?: Survey): number {
    const piece = board.squares[square];
    if (this.attackers(square, colourOf(piece)) === 0) return ROLE_VALUES[roleOf(piece)];
    const isUnchanged =
      earlier?.squares[square] === piece &&
      earlier.control[square] === this.control[square] &&
      earlier.control[64 + square] === this.control[64 + square];
    return isUnchanged ? earlier.risk[square] : materialAtRisk(board, square);
  }

  /** Counts the pieces that stand between a king or queen and a cheaper enemy piece. */
  private weighPins(board: Board, square: Square, colour: Colour): void {
    const { squares } = board;
    for (let direction = 0; direction < FIRST_JUMP; direction++) {
      const shield = firstPieceAlong(board, square, direction);
      if (shield === NO_SQUARE) continue;
      const behind = firstPieceAlong(board, shield, direction);
      if (behind === NO_SQUARE || colourOf(squares[behind]) === colour) continue;
      const role = roleOf(squares[behind]);
      if (!slidesAlong(role, direction) || role >= roleOf(squares[square])) continue;
      this.measures[colour * MEASURE_COUNT + PINS] += roleOf(squares[shield]) === PAWN ? 0.3 : 1;
    }
  }

  private weighKing(board: Board, colour: Colour): void {
    const { measures } = this;
    const { squares } = board;
    const king = board.kings[colour];
    const enemy = opposite(colour);
    const side = colour * MEASURE_COUNT;
    let flights = 0;
    let checks = 0;
    let contactChecks = 0;
    for (let direction = 0; direction < FIRST_JUMP; direction++) {
      const neighbour = step(king, direction);
      if (neighbour === NO_SQUARE) continue;
      const pressure = this.attackers(neighbour, enemy);
      measures[side + KING_PRESSURE] += pressure / 3;
      if (pressure === 0 && (squares[neighbour] === EMPTY || colourOf(squares[neighbour]) === enemy)) flights++;
      const slider = direction < FIRST_DIAGONAL ? ROOK : BISHOP;
      for (let square = neighbour; square !== NO_SQUARE; square = step(square, direction)) {
        if (squares[square] !== EMPTY && colourOf(squares[square]) === enemy) break;
        if (this.hasAttacker(square, enemy, QUEEN) || this.hasAttacker(square, enemy, slider)) {
          const guards = this.attackers(square, colour);
          if (guards === 0) checks++;
          else if (square === neighbour && guards === 1 && pressure > 1) contactChecks++;
        }
        if (squares[square] !== EMPTY) break;
      }
    }
    for (let direction = FIRST_JUMP; direction < DIRECTION_COUNT; direction++) {
      const square = step(king, direction);
      if (square === NO_SQUARE || !this.hasAttacker(square, enemy, KNIGHT) || this.attackers(square, colour) > 0)
        continue;
      checks++;
      if (knightHitsMajorPiece(board, square, colour)) measures[side + FORKS_FACED] = 1;
    }
    measures[side + KING_FLIGHTS] = Math.sqrt(flights) / 2;
    measures[side + CHECKS_FACED] = Math.sqrt(checks);
    measures[side + MATE_FACED] = contactChecks > 0 ? 1 : checks > 0 && flights === 0 ? 0.5 : 0;
    this.weighPins(board, king, colour);
  }
}

function knightHitsMajorPiece({ squares }: Board, from: Square, owner: Colour): boolean {
  for (let direction = FIRST_JUMP; direction < DIRECTION_COUNT; direction++) {
    const square = step(from, direction);
    if (square === NO_SQUARE) continue;
    if (squares[square] === pieceOf(owner, QUEEN) || squares[square] === pieceOf(owner, ROOK)) return true;
  }
  return false;
}
