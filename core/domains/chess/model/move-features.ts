/** What one move does, seen from the mover's side. */
import { firstPieceAlong } from "../../../chess/attacks.ts";
import { destinationOf, NO_MOVE, originOf, promotionOf } from "../../../chess/move.ts";
import { colourOf, EMPTY, KING, opposite, PAWN, QUEEN, roleOf } from "../../../chess/pieces.ts";
import {
  directionBetween,
  distance,
  fileOf,
  NO_DIRECTION,
  NO_SQUARE,
  rankOf,
  relativeSquare,
  type Square,
  squareAt,
  step,
} from "../../../chess/squares.ts";
import type { FeatureRows, RowLayout } from "../../../network/feature-rows.ts";
import { MENTION_BUCKETS } from "./guidance-reader.ts";
import type { Candidate, Situation } from "./situation.ts";
import { LARGEST_RISK, MEASURE_COUNT } from "./survey.ts";

/** The totals of the calls below. `endRow` checks them, and names the right ones after a change. */
export const MOVE_LAYOUT: RowLayout = { numbers: 122, categories: 67_272 + MENTION_BUCKETS };

/** `index` is the move's place among the legal moves, and `mentions` is how the guidance touches on it. */
export function writeMove(
  row: FeatureRows,
  situation: Situation,
  candidate: Candidate,
  index: number,
  mentions: readonly number[],
): void {
  writeKind(row, candidate);
  writeSafety(row, situation, candidate);
  writeTargets(row, situation, candidate);
  writeGeometry(row, situation, candidate);
  writeEarlierMoves(row, situation, candidate);
  writeFreshness(row, situation, candidate);
  for (const { counts, total } of situation.played) {
    row.number(counts[index] / (total + 0.5));
    row.number(counts[index] === 0 ? 0 : Math.log1p(counts[index]) / 2);
  }
  row.categories(mentions, MENTION_BUCKETS);
  row.endRow();
}

function writeKind(row: FeatureRows, candidate: Candidate): void {
  const { move, role, captured, exchange, checks } = candidate;
  row.oneOf(role, 6);
  row.oneOf(captured, 5);
  row.flag(captured !== EMPTY);
  row.flag(captured !== EMPTY && exchange === 0);
  row.flag(exchange > 0);
  row.flag(exchange < 0);
  row.number((Math.sign(exchange) * Math.sqrt(Math.abs(exchange))) / 2);
  row.flag(checks);
  row.flag(candidate.mates);
  row.flag(candidate.castles);
  row.flag(promotionOf(move) === QUEEN);
  row.flag(promotionOf(move) !== EMPTY && promotionOf(move) !== QUEEN);
  row.category((((role - 1) * 6 + captured) * 3 + Math.sign(exchange) + 1) * 2 + Number(checks), 6 * 6 * 3 * 2);
}

function writeSafety(row: FeatureRows, { mover, survey: before }: Situation, candidate: Candidate): void {
  const { from, to, role, survey: after } = candidate;
  const enemy = opposite(mover);
  row.flag(before.risk[from] > 0);
  row.number(Math.sqrt(before.risk[from]) / 2);
  row.flag(after.risk[to] > 0);
  row.number(before.control.attackers(from, enemy) / 2);
  row.number(after.control.attackers(to, enemy) / 2);
  row.number(after.control.attackers(to, mover) / 2);
  row.number(after.measures[mover * MEASURE_COUNT + LARGEST_RISK]);
  row.number(after.measures[enemy * MEASURE_COUNT + LARGEST_RISK]);
  row.flag(after.measures[mover * MEASURE_COUNT + LARGEST_RISK] === 0);
  for (let measure = 0; measure < MEASURE_COUNT; measure++) {
    const own = mover * MEASURE_COUNT + measure;
    const theirs = enemy * MEASURE_COUNT + measure;
    row.number(after.measures[own] - before.measures[own]);
    row.number(after.measures[theirs] - before.measures[theirs]);
  }
  const atOrigin =
    before.control.cheapestAttacker(from, enemy) * 3 + Math.min(2, before.control.attackers(from, mover));
  const atDestination = after.control.cheapestAttacker(to, enemy) * 7 + after.control.cheapestAttacker(to, mover);
  row.category((role - 1) * 21 + atOrigin, 6 * 21);
  row.category((role - 1) * 49 + atDestination, 6 * 49);
}

function writeTargets(row: FeatureRows, { board, mover, survey: before }: Situation, candidate: Candidate): void {
  const { from, to, role, targets, survey: after } = candidate;
  const { squares } = board;
  let [attacked, threatened, defended, rescued, safeSquares] = [0, 0, 0, 0, 0];
  let [bestAttacked, bestThreatened, bestBehind] = [EMPTY, EMPTY, EMPTY];
  for (let index = 0; index < candidate.targetCount; index++) {
    const square = targets[index];
    const target = roleOf(squares[square]);
    if (target === EMPTY || square === from) {
      if (after.control.attackers(square, opposite(mover)) === 0) safeSquares++;
    } else if (colourOf(squares[square]) === mover) {
      if (before.control.attackers(square, opposite(mover)) > 0) defended++;
      if (after.risk[square] < before.risk[square]) rescued++;
    } else {
      attacked++;
      bestAttacked = Math.max(bestAttacked, target);
      if (after.risk[square] > 0 || target === KING) threatened++;
      if (after.risk[square] > 0) bestThreatened = Math.max(bestThreatened, target);
      const direction = role === PAWN || role === KING ? NO_DIRECTION : directionBetween(to, square);
      const behind = direction === NO_DIRECTION ? NO_SQUARE : firstPieceAlong(board, square, direction);
      if (behind !== NO_SQUARE && colourOf(squares[behind]) !== mover) {
        bestBehind = Math.max(bestBehind, roleOf(squares[behind]));
      }
    }
  }
  row.number(attacked / 2);
  row.flag(threatened > 0);
  row.flag(threatened > 1);
  row.flag(defended > 0);
  row.flag(rescued > 0);
  row.number(Math.sqrt(safeSquares) / 2);
  row.category((((role - 1) * 7 + bestAttacked) * 6 + bestThreatened) * 7 + bestBehind, 6 * 7 * 6 * 7);
}

/** One of 15 × 15 values. */
function offset(one: Square, other: Square): number {
  return (rankOf(one) - rankOf(other) + 7) * 15 + fileOf(one) - fileOf(other) + 7;
}

/** From 1 for the four centre squares to 4 for the edge. */
function ringOf(square: Square): number {
  return Math.max(Math.abs(fileOf(square) - 3.5), Math.abs(rankOf(square) - 3.5)) + 0.5;
}

/** Whose pawns stand on the three squares ahead and the two beside: one of 3⁵ values. */
function pawnsAround({ board, mover }: Situation, relative: Square): number {
  let pattern = 0;
  for (let place = 0; place < 6; place++) {
    if (place === 1) continue;
    const square = squareAt(fileOf(relative) + (place % 3) - 1, rankOf(relative) + (place < 3 ? 0 : 1));
    const piece = square === NO_SQUARE ? EMPTY : board.squares[relativeSquare(square, mover)];
    pattern = pattern * 3 + (roleOf(piece) === PAWN ? 1 + (colourOf(piece) ^ mover) : 0);
  }
  return pattern;
}

function writeGeometry(row: FeatureRows, situation: Situation, candidate: Candidate): void {
  const { board, mover } = situation;
  const { role, survey: after } = candidate;
  const from = relativeSquare(candidate.from, mover);
  const to = relativeSquare(candidate.to, mover);
  const ownKing = relativeSquare(board.kings[mover], mover);
  const enemyKing = relativeSquare(board.kings[opposite(mover)], mover);
  row.oneOf(2 + Math.sign(rankOf(to) - rankOf(from)), 3);
  row.oneOf(2 + Math.sign(fileOf(to) - fileOf(from)), 3);
  row.oneOf(ringOf(to), 4);
  row.flag(distance(from, to) === 1);
  row.flag(rankOf(from) === 0);
  row.flag(rankOf(to) >= 4);
  row.flag(fileOf(to) <= 2);
  row.flag(fileOf(to) >= 5);
  row.number(distance(from, to) / 4);
  row.number(distance(to, enemyKing) / 4);
  row.number((distance(to, enemyKing) - distance(from, enemyKing)) / 2);
  row.number((distance(to, ownKing) - distance(from, ownKing)) / 2);
  row.flag(!after.pawns.hasPawnOn(fileOf(to), mover));
  row.flag(!after.pawns.hasPawnOn(fileOf(to), opposite(mover)));
  row.flag(!after.pawns.hasPawnOn(fileOf(from), mover));
  row.flag(after.pawns.isPassed(candidate.to, mover));

  const piece = role - 1;
  row.category(piece * 64 + from, 6 * 64);
  row.category(piece * 64 + to, 6 * 64);
  row.category((piece * 64 + from) * 64 + to, 6 * 64 * 64);
  row.category(piece * 225 + offset(to, enemyKing), 6 * 225);
  row.category(piece * 225 + offset(to, ownKing), 6 * 225);
  row.category((piece * 8 + rankOf(to)) * 243 + pawnsAround(situation, to), 6 * 8 * 243);
}

function writeEarlierMoves(row: FeatureRows, situation: Situation, candidate: Candidate): void {
  const { board, mover, ownLastMove, opponentsLastMove, wrongMove } = situation;
  const { from, to, role } = candidate;
  const hasOwn = ownLastMove !== NO_MOVE;
  row.flag(hasOwn && from === destinationOf(ownLastMove));
  row.flag(hasOwn && from === destinationOf(ownLastMove) && to === originOf(ownLastMove));
  row.flag(hasOwn && to === originOf(ownLastMove));
  row.number(hasOwn ? distance(to, destinationOf(ownLastMove)) / 4 : 0);

  // Without a last move, the enemy king stands in for the piece that moved.
  const arrival = opponentsLastMove === NO_MOVE ? board.kings[opposite(mover)] : destinationOf(opponentsLastMove);
  const arrived = relativeSquare(arrival, mover);
  const pair = (role - 1) * 6 + roleOf(board.squares[arrival]) - 1;
  row.flag(to === arrival);
  row.flag(candidate.reaches(arrival));
  row.category(pair * 225 + offset(relativeSquare(to, mover), arrived), 36 * 225);
  row.category(pair * 225 + offset(relativeSquare(from, mover), arrived), 36 * 225);

  const hasWrong = wrongMove !== NO_MOVE;
  row.flag(hasWrong && from === originOf(wrongMove));
  row.flag(hasWrong && to === destinationOf(wrongMove));
  row.flag(hasWrong && board.squares[from] === board.squares[originOf(wrongMove)]);
}

/** People look at what has just changed, and seldom play a move that they passed over a turn ago. */
function writeFreshness(row: FeatureRows, situation: Situation, candidate: Candidate): void {
  const { board, mover, enteredAgo, leftAgo, ownLastMove } = situation;
  const { from, to, role, captured, exchange, checks } = candidate;
  const sooner = (one: number, other: number): number => (one === 0 || (other > 0 && other < one) ? other : one);
  let opened = captured === EMPTY ? leftAgo[to] : enteredAgo[to];
  const direction = directionBetween(from, to);
  if (direction !== NO_DIRECTION) {
    for (let square = step(from, direction); square !== to; square = step(square, direction)) {
      opened = sooner(opened, leftAgo[square]);
    }
  }
  const possibleFor = sooner(opened, enteredAgo[from]);
  row.oneOf(Math.min(possibleFor, 3), 3);
  row.flag(opened === 2);
  row.flag(enteredAgo[from] === 4);
  row.flag(enteredAgo[from] === 6);
  row.flag(enteredAgo[to] === 1 && situation.opponentTook);
  row.flag(captured !== EMPTY && possibleFor !== 1 && possibleFor !== 2);
  const kind = (Math.sign(exchange) + 1) * 3 + (captured !== EMPTY ? 1 : checks ? 2 : 0);
  row.category((((role - 1) * 9 + kind) * 8 + possibleFor) * 2 + Number(possibleFor === opened), 6 * 9 * 8 * 2);

  // The own king stands in for a piece that has just been taken, or is unknown.
  const moved = destinationOf(ownLastMove);
  const stands = enteredAgo[moved] === 2 && board.squares[moved] !== EMPTY;
  const own = stands ? moved : board.kings[mover];
  const pair = (role - 1) * 6 + roleOf(board.squares[own]) - 1;
  row.category(pair * 225 + offset(relativeSquare(to, mover), relativeSquare(own, mover)), 36 * 225);
}
