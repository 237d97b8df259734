import { Chess, SQUARES } from "chess.js";
import { expect, it } from "vitest";
import { parseFen } from "../../../chess/fen.ts";
import { toUci } from "../../../chess/move.ts";
import { parseUci } from "../../../chess/notation.ts";
import { BLACK, WHITE } from "../../../chess/pieces.ts";
import { parseSquare } from "../../../chess/squares.ts";
import { Random } from "../../../random.ts";
import type { ChessProblem } from "../problem.ts";
import { answeringBatch } from "./batch.ts";
import { Book, NO_HISTORY, POOL_CUES } from "./book.ts";
import { MOVE_LAYOUT } from "./move-features.ts";
import { POSITION_LAYOUT } from "./position-features.ts";
import { Candidate, Situation } from "./situation.ts";
import { Survey } from "./survey.ts";

const noBook = new Book(POOL_CUES);

function examined(problem: ChessProblem, uci: string): Candidate {
  const situation = new Situation({ problem, history: NO_HISTORY }, noBook);
  const candidate = new Candidate();
  candidate.examine(situation, parseUci(situation.board, uci));
  return candidate;
}

function randomGame(seed: number): { problem: ChessProblem; played: string }[] {
  const [game, random] = [new Chess(), new Random(seed)];
  const turns: { problem: ChessProblem; played: string }[] = [];
  while (!game.isGameOver() && turns.length < 200) {
    const lastMoves = turns.slice(-2).map(({ played }) => played);
    const problem = { fen: game.fen(), ply: turns.length, lastMoves, rating: 1500, game: seed };
    turns.push({ problem, played: game.move(random.pick(game.moves())).lan });
  }
  return turns;
}

const turns = [1, 2, 3].flatMap(randomGame);

it("sees the same attackers, checks and mates after a move as chess.js", () => {
  for (const { problem, played } of turns) {
    const game = new Chess(problem.fen);
    game.move(played);
    const { survey, checks, mates } = examined(problem, played);
    expect([checks, mates]).toEqual([game.inCheck(), game.isCheckmate()]);
    expect(
      SQUARES.map((name) =>
        [WHITE, BLACK].map((colour) => survey.control.attackers(parseSquare(name), colour as 0 | 1)),
      ),
    ).toEqual(SQUARES.map((name) => [game.attackers(name, "w").length, game.attackers(name, "b").length]));
  }
});

it("finds the same control and pawns by following a move as by looking afresh", () => {
  for (const [index, { problem, played }] of turns.slice(0, -1).entries()) {
    const next = turns[index + 1].problem;
    if (next.game !== problem.game) continue;
    const afresh = new Survey();
    afresh.take(parseFen(next.fen));
    const { control, pawns } = examined(problem, played).survey;
    expect({ control, pawns }).toEqual({ control: afresh.control, pawns: afresh.pawns });
  }
});

it.each([
  ["takes a free pawn", "4k3/8/8/4p3/8/5N2/8/4K3 w - - 0 1", "f3e5", 1],
  ["gives a knight for a pawn", "4k3/8/3p4/4p3/8/5N2/8/4K3 w - - 0 1", "f3e5", -2],
  ["wins a pawn with doubled rooks", "k3r3/8/8/4p3/8/8/4R3/K3R3 w - - 0 1", "e2e5", 1],
  ["promotes", "k7/6P1/8/8/8/8/8/K7 w - - 0 1", "g7g8q", 8],
])("values a move that %s", (_name, fen, uci, exchange) => {
  expect(examined({ fen, ply: 0, lastMoves: [], rating: null, game: 0 }, uci).exchange).toBe(exchange);
});

function mirrored(problem: ChessProblem): ChessProblem {
  const swapCase = (text: string): string =>
    text.replace(/[a-z]/gi, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));
  const [placement, turn, castling, enPassant, ...clocks] = problem.fen.split(" ");
  const fields = [
    swapCase(placement.split("/").reverse().join("/")),
    turn === "w" ? "b" : "w",
    [...swapCase(castling)].sort().join(""),
    flipRanks(enPassant),
  ];
  return { ...problem, fen: [...fields, ...clocks].join(" "), lastMoves: problem.lastMoves.map(flipRanks) };
}

function flipRanks(text: string): string {
  return text.replace(/\d/g, (rank) => `${9 - Number(rank)}`);
}

it("describes a move alike for White and for Black, in finite numbers and categories that exist", () => {
  const rowOf = (problem: ChessProblem, uci: string): { numbers: number[]; categories: number[] } => {
    const { batch, legal } = answeringBatch([{ problem, history: NO_HISTORY }], noBook);
    const row = legal[0].map(toUci).indexOf(uci);
    const { ids, ends } = batch.bags.moveTable.bags;
    expect(batch.bags.positionTable.bags.ids.every((id) => id >= 0 && id < POSITION_LAYOUT.categories)).toBe(true);
    expect(ids.every((id) => id >= 0 && id < MOVE_LAYOUT.categories)).toBe(true);
    expect(Object.values(batch.inputs).every(({ data }) => data.every(Number.isFinite))).toBe(true);
    const numbers = batch.inputs.moveFacts.data.subarray(row * MOVE_LAYOUT.numbers, (row + 1) * MOVE_LAYOUT.numbers);
    return { numbers: [...numbers], categories: [...ids.subarray(ends[row - 1] ?? 0, ends[row])] };
  };
  for (const { problem, played } of turns) {
    const { numbers, categories } = rowOf(mirrored(problem), flipRanks(played));
    expect(rowOf(problem, played)).toEqual({ numbers: numbers.map((value) => expect.closeTo(value, 4)), categories });
  }
});
