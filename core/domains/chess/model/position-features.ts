/** What is the same for every move of a position, seen from the mover's side. */
import { castlingRight, KINGSIDE, QUEENSIDE } from "../../../chess/board.ts";
import { destinationOf, NO_MOVE } from "../../../chess/move.ts";
import { colourOf, EMPTY, opposite, roleOf } from "../../../chess/pieces.ts";
import { relativeSquare } from "../../../chess/squares.ts";
import type { FeatureRows, RowLayout } from "../../../network/feature-rows.ts";
import type { Situation } from "./situation.ts";
import { MEASURE_COUNT } from "./survey.ts";

/** The totals of the calls below. `endRow` checks them, and names the right ones after a change. */
export const POSITION_LAYOUT: RowLayout = { numbers: 54, categories: 1217 };
/** The place of the fact that says whether there is guidance. */
export const GUIDED_FACT = 4;

const TYPICAL_RATING = 1600;
const TYPICAL_SECONDS = 600;

const within = (limit: number, value: number): number => Math.max(-limit, Math.min(limit, value));

export function writePosition(row: FeatureRows, situation: Situation): void {
  const { board, mover, survey, opponentsLastMove } = situation;
  const { problem, mistake } = situation.question;
  const { squares } = board;

  row.number(1);
  row.flag(problem.rating !== null);
  row.number(within(3, ((problem.rating ?? TYPICAL_RATING) - TYPICAL_RATING) / 400));
  row.flag(mistake !== undefined);
  row.flag(Boolean(mistake?.guidance));
  row.number(within(2, Math.log((problem.seconds ?? TYPICAL_SECONDS) / TYPICAL_SECONDS) / 1.5));
  row.flag(situation.opponentTook);
  row.flag(opponentsLastMove === NO_MOVE);
  row.number(mover);
  row.number(Math.min(problem.ply, 120) / 60);
  row.number(Math.min(board.halfmoveClock, 8) / 8);
  row.flag(board.inCheck());
  for (const { total } of situation.played) row.number(Math.log1p(total) / 3);
  for (const colour of [mover, opposite(mover)]) {
    row.flag((board.castling & castlingRight(colour, KINGSIDE)) !== 0);
    row.flag((board.castling & castlingRight(colour, QUEENSIDE)) !== 0);
    for (let measure = 0; measure < MEASURE_COUNT; measure++) {
      row.number(survey.measures[colour * MEASURE_COUNT + measure]);
    }
  }

  const placed = (square: number): number => (roleOf(squares[square]) - 1) * 64 + relativeSquare(square, mover);
  const pieces: number[] = [];
  for (let square = 0; square < 64; square++) {
    if (squares[square] !== EMPTY) pieces.push((colourOf(squares[square]) ^ mover) * 384 + placed(square));
  }
  row.categories(pieces, 2 * 384);
  row.categories(opponentsLastMove === NO_MOVE ? [] : [placed(destinationOf(opponentsLastMove))], 384);
  row.category(Math.min(problem.ply >> 1, 64), 65);
  row.endRow();
}
