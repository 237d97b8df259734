/** What a player sees at a glance: who attacks what, what hangs and how safe each king is. Nothing is searched. */
import { firstPieceAlong, slidesAlong } from "../../../chess/attacks.ts";
import type { Board } from "../../../chess/board.ts";
import { Control, roleMask } from "../../../chess/control.ts";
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
  roleOf,
  WHITE,
} from "../../../chess/pieces.ts";
import { DIRECTION_COUNT, FIRST_DIAGONAL, FIRST_JUMP, NO_SQUARE, type Square, step } from "../../../chess/squares.ts";
import { PawnStructure } from "./pawn-structure.ts";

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

const STRAIGHT_SLIDERS = roleMask(ROOK, QUEEN);
const DIAGONAL_SLIDERS = roleMask(BISHOP, QUEEN);
const slidersAlong = (direction: number): number => (direction < FIRST_DIAGONAL ? STRAIGHT_SLIDERS : DIAGONAL_SLIDERS);
const KNIGHTS = roleMask(KNIGHT);
const pieces = new Uint8Array(64);

export class Survey {
  /** By `colour * MEASURE_COUNT + measure`. */
  readonly measures = new Float32Array(2 * MEASURE_COUNT);
  /** By square: what its piece stands to lose, in pawns. */
  readonly risk = new Uint8Array(64);
  readonly control = new Control();
  private readonly ownPawns = new PawnStructure();
  pawns = this.ownPawns;

  /** `earlier` is the survey from one move before, if there is one: most of it still holds. */
  take(board: Board, earlier?: Survey): void {
    const pawnsDiffer = this.control.follow(board, earlier?.control);
    this.pawns = earlier && !pawnsDiffer ? earlier.pawns : this.ownPawns.take(board);
    this.risk.fill(0);
    this.weighSide(board, WHITE, earlier);
    this.weighSide(board, BLACK, earlier);
  }

  private weighSide(board: Board, colour: Colour, earlier?: Survey): void {
    const side = colour * MEASURE_COUNT;
    this.measures[side + MOBILITY] = this.control.mobility(colour) / 10;
    this.measures[side + WEAK_PAWNS] = this.pawns.weak[colour];
    this.measures[side + PASSED_PAWNS] = this.pawns.passed[colour];
    this.weighPieces(board, colour, earlier);
    this.weighKing(board, colour);
  }

  private weighPieces(board: Board, colour: Colour, earlier?: Survey): void {
    const { measures, control } = this;
    let material = 0;
    let loose = 0;
    let attacks = 0;
    let atRisk = 0;
    let largestRisk = 0;
    let secondRisk = 0;
    let pins = 0;
    for (let index = 0, count = control.listPieces(colour, pieces); index < count; index++) {
      const square = pieces[index];
      const role = roleOf(board.squares[square]);
      if (role >= QUEEN) pins += pinsAgainst(control, square, colour);
      if (role === KING) continue;
      material += ROLE_VALUES[role];
      if (role !== PAWN && control.attackers(square, colour) === 0) loose++;
      const attackers = control.attackers(square, opposite(colour));
      if (attackers === 0) continue;
      attacks += attackers;
      const risk = this.riskOn(board, square, earlier);
      this.risk[square] = risk;
      atRisk += Math.sign(risk);
      secondRisk = Math.max(secondRisk, Math.min(risk, largestRisk));
      largestRisk = Math.max(largestRisk, risk);
    }
    const side = colour * MEASURE_COUNT;
    measures[side + MATERIAL] = material / 20;
    measures[side + PIECES_LOOSE] = loose / 2;
    measures[side + PIECES_ATTACKED] = attacks / 2;
    measures[side + PIECES_AT_RISK] = atRisk / 2;
    measures[side + LARGEST_RISK] = Math.sqrt(largestRisk) / 2;
    measures[side + SECOND_RISK] = Math.sqrt(secondRisk) / 2;
    measures[side + PINS] = pins;
  }

  /** Playing out exchanges is the dearest part of a survey, so it is done only where the attackers have changed. */
  private riskOn(board: Board, square: Square, earlier?: Survey): number {
    const piece = board.squares[square];
    if (this.control.attackers(square, colourOf(piece)) === 0) return ROLE_VALUES[roleOf(piece)];
    return earlier?.control.agreesOn(square, this.control) ? earlier.risk[square] : materialAtRisk(board, square);
  }

  private weighKing(board: Board, colour: Colour): void {
    const { measures, control } = this;
    const { squares } = board;
    const king = board.kings[colour];
    const enemy = opposite(colour);
    const side = colour * MEASURE_COUNT;
    let totalPressure = 0;
    let flights = 0;
    let checks = 0;
    let contactChecks = 0;
    let facesFork = false;
    for (let direction = 0; direction < FIRST_JUMP; direction++) {
      const neighbour = step(king, direction);
      if (neighbour === NO_SQUARE) continue;
      const pressure = control.attackers(neighbour, enemy);
      totalPressure += pressure;
      if (pressure === 0 && (squares[neighbour] === EMPTY || colourOf(squares[neighbour]) === enemy)) flights++;
      const sliders = slidersAlong(direction);
      for (let square = neighbour; square !== NO_SQUARE; square = step(square, direction)) {
        if (squares[square] !== EMPTY && colourOf(squares[square]) === enemy) break;
        if (control.hasAttacker(square, enemy, sliders)) {
          const guards = control.attackers(square, colour);
          if (guards === 0) checks++;
          else if (square === neighbour && guards === 1 && pressure > 1) contactChecks++;
        }
        if (squares[square] !== EMPTY) break;
      }
    }
    for (let direction = FIRST_JUMP; direction < DIRECTION_COUNT; direction++) {
      const square = step(king, direction);
      if (square === NO_SQUARE || !control.hasAttacker(square, enemy, KNIGHTS) || control.attackers(square, colour) > 0)
        continue;
      checks++;
      facesFork ||= knightHitsMajorPiece(board, square, colour);
    }
    measures[side + KING_PRESSURE] = totalPressure / 3;
    measures[side + FORKS_FACED] = Number(facesFork);
    measures[side + KING_FLIGHTS] = Math.sqrt(flights) / 2;
    measures[side + CHECKS_FACED] = Math.sqrt(checks);
    measures[side + MATE_FACED] = contactChecks > 0 ? 1 : checks > 0 && flights === 0 ? 0.5 : 0;
  }
}

/** Counts the pieces that stand between a king or queen and a cheaper enemy piece. A pawn counts for less. */
function pinsAgainst(control: Control, square: Square, colour: Colour): number {
  const { squares } = control;
  let pins = 0;
  for (let direction = 0; direction < FIRST_JUMP; direction++) {
    const shield = firstPieceAlong(control, square, direction);
    if (shield === NO_SQUARE || !control.hasAttacker(shield, opposite(colour), slidersAlong(direction))) continue;
    const behind = firstPieceAlong(control, shield, direction);
    if (behind === NO_SQUARE || colourOf(squares[behind]) === colour) continue;
    const role = roleOf(squares[behind]);
    if (slidesAlong(role, direction) && role < roleOf(squares[square]))
      pins += roleOf(squares[shield]) === PAWN ? 0.3 : 1;
  }
  return pins;
}

function knightHitsMajorPiece({ squares }: Board, from: Square, owner: Colour): boolean {
  for (let direction = FIRST_JUMP; direction < DIRECTION_COUNT; direction++) {
    const square = step(from, direction);
    if (square === NO_SQUARE) continue;
    if (squares[square] === pieceOf(owner, QUEEN) || squares[square] === pieceOf(owner, ROOK)) return true;
  }
  return false;
}
