import { Chess } from "chess.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import type { SingleTurnRecord } from "../../../records.ts";
import type { ChessProblem } from "../problem.ts";
import { Book, POOL_CUES, STUDENT_CUES, squaresOf } from "./book.ts";

function recordsOf(moves: string[], game: number): SingleTurnRecord<ChessProblem>[] {
  const board = new Chess();
  return moves.map((answer, ply) => {
    const problem = { fen: board.fen(), ply, lastMoves: moves.slice(0, ply).slice(-2), rating: null, game };
    board.move(answer);
    return { kind: "single", id: `${game}.${ply}`, problem, answer };
  });
}

it("counts what other games played in the same position, and never the game's own move", () => {
  const choices = [
    ["e2e4", "d2d4", "g1f3"],
    ["e7e6", "c7c6"],
    ["a2a3", "h2h3"],
  ];
  const anyGames = fc.array(fc.tuple(...choices.map((moves) => fc.constantFrom(...moves))), { maxLength: 12 });
  const property = fc.property(anyGames, (games) => {
    const records = games.flatMap(recordsOf);
    const book = Book.of(STUDENT_CUES, records);
    for (const { problem } of records) {
      const others = records.filter(
        (other) => other.problem.fen === problem.fen && other.problem.game !== problem.game,
      );
      const expected = choices[problem.ply].map((move) => others.filter(({ answer }) => answer === move).length);
      expect(book.count(problem, choices[problem.ply].map(squaresOf))[0]).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

it("recalls a new position by its pawns, or by the moves that led to it", () => {
  const book = Book.of(POOL_CUES, recordsOf(["e2e4", "e7e5", "g1f3", "b8c6", "f1b5"], 0));
  const counts = (moves: string[]): number[] =>
    book.count(recordsOf([...moves, "f1b5"], 1)[4].problem, [squaresOf("f1b5")]).flat();
  expect(counts(["g1f3", "b8c6", "e2e4", "e7e5"])).toEqual([1, 1, 0]);
  expect(counts(["e2e4", "e7e5", "b1c3", "g8f6"])).toEqual([0, 1, 0]);
  expect(counts(["e2e4", "c7c5", "g1f3", "b8c6"])).toEqual([0, 0, 1]);
});

it("thins a very common position without changing its shares", () => {
  const [e4, d4] = [recordsOf(["e2e4"], 0)[0], recordsOf(["d2d4"], 0)[0]];
  const book = Book.of(POOL_CUES, [...Array(4500).fill(e4), ...Array(1500).fill(d4)]);
  expect(book.count({ ...e4.problem, game: 1 }, ["e2e4", "d2d4"].map(squaresOf))[0]).toEqual([450, 150]);
});
