import { groupBy } from "../../collections.ts";
import { targetOf } from "../../records.ts";
import { median } from "../../statistics/descriptive.ts";
import type { DomainRules } from "../domain.ts";
import { authorsReading, readMove } from "./answers.ts";
import type { ChessProblem, ChessRecord } from "./problem.ts";
import { statesAnswer } from "./states-answer.ts";

const FIRST_MOVES_SHOWN = 3;
/** Before this ply, the same position and move come up in many games. */
const OPENING_PLIES = 20;
/** Fidelity is given apart for the plies before this, in which habit decides. */
const HABIT_PLIES = 10;
const BARE_MOVE = /^[a-h][1-8][a-h][1-8]$/;
/** Only these can be written in two ways: castling is also the king taking its rook. */
const MAYBE_CASTLING = /^e[18][a-h][18]$/;

function firstMoves(records: ChessRecord[], ply: number): string {
  const played = records.filter((record) => record.kind === "single" && record.problem.ply === ply);
  const commonest = [...groupBy(played, targetOf)].sort((one, other) => other[1].length - one[1].length);
  const shares = commonest
    .slice(0, FIRST_MOVES_SHOWN)
    .map(([move, games]) => `${move} (${Math.round((100 * games.length) / played.length)}%)`);
  return shares.join(", ") || "unknown";
}

function isTarget(record: ChessRecord, answer: string): boolean {
  const target = targetOf(record);
  if (answer === target) return true;
  // Most answers are bare moves, and setting a board up for each would be most of the work.
  if (BARE_MOVE.test(answer) && !(MAYBE_CASTLING.test(answer) && MAYBE_CASTLING.test(target))) return false;
  const { fen } = record.problem;
  const move = readMove(answer, fen, record.kind === "guided" ? record.wrongAnswer : undefined);
  return move !== null && move === readMove(target, fen);
}

export const chessRules: DomainRules<ChessProblem> = {
  nouns: { units: "games", learners: "players" },
  trained: {
    studentsim: {
      description: "The pooled network with the student's own adapter and history.",
      inputs: ["guidance", "own history", "rating", "pool"],
    },
    pooled: {
      description: "The pooled network alone. It reads guidance, and knows nothing of this student's past.",
      inputs: ["guidance", "rating", "pool"],
    },
    "wrong-student": {
      description: "The pooled network with another student's adapter and history.",
      inputs: ["guidance", "another's history", "rating", "pool"],
    },
    naive: { description: "A move predictor that ignores the student and the guidance.", inputs: ["pool"] },
  },
  baselines: {},

  profile(train) {
    const rating = median(train.flatMap(({ problem }) => problem.rating ?? []));
    return [
      "Player context:",
      `  Usual rating: ${rating === null ? "unknown" : Math.round(rating)}`,
      `  Earlier games: ${new Set(train.map(({ problem }) => problem.game)).size}`,
      `  First move as White: ${firstMoves(train, 0)}`,
      `  First move as Black: ${firstMoves(train, 1)}`,
    ].join("\n");
  },

  question({ fen, lastMoves }, profile) {
    const side = fen.includes(" w ") ? "white" : "black";
    const latest = lastMoves.length > 0 ? ` The latest moves were ${lastMoves.slice(-2).join(" ")}.` : "";
    const request = "Reply with the move that this player would make, in UCI notation and nothing else.";
    return `${profile}\n\nYou are playing as ${side}.${latest} The position in FEN notation is:\n${fen}\n\n${request}`;
  },

  tutorTurn: (_record, guidance) =>
    `${guidance || "That move is a mistake."}\n\nWhich move do you play instead? Reply in UCI notation.`,

  decoding: () => ({ maxTokens: 32, repetitionPenalty: 1 }),
  learnerOf: ({ player }) => player,
  statesAnswer,

  score: (record, answer, protocol) =>
    Number(
      protocol === "authors-v1"
        ? authorsReading(answer) === authorsReading(targetOf(record))
        : isTarget(record, answer),
    ),

  partsOf: ({ problem, erred }) => [
    problem.ply < HABIT_PLIES ? "opening" : "later",
    erred === undefined ? "unanalysed" : erred ? "erred" : "sound",
  ],

  identity(record) {
    const { game, ply } = record.problem;
    // A conversation does not say which game it is from, but past the opening its text and move are as good.
    if (!record.prompt || ply < OPENING_PLIES) return `${game} ${ply}`;
    return `${record.prompt} ${record.kind === "single" ? record.answer : record.wrongAnswer}`;
  },
};
