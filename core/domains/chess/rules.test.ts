import fc from "fast-check";
import { expect, it } from "vitest";
import type { ChessRecord } from "./problem.ts";
import { chessRules } from "./rules.ts";

const problem = { fen: "4k3/1P6/8/8/8/2N5/3P4/R3K2R w KQ - 0 30", ply: 58, lastMoves: [], rating: null, game: 1 };
const played = (answer: string): ChessRecord => ({ kind: "single", id: "1", problem, answer });
const scores = (record: ChessRecord, answer: string): number[] =>
  (["authors-v1", "lab-v1"] as const).map((protocol) => chessRules.score(record, answer, protocol, []));

it.each([
  ["c3d5", " C3D5\n", 1, 1],
  ["c3d5", "<think>maybe c3e4</think> I play c3d5.", 1, 1],
  ["c3d5", "c3e4", 0, 0],
  ["c3d5", "Nd5!", 0, 1],
  ["c3d5", "30. Nc3-d5", 0, 1],
  ["c3d5", "With my pawn still short of safety on d4, Nd5", 0, 1],
  ["c3d5", "<think>c3d5 or", 1, 0],
  ["b7b8q", "b7b8q", 1, 1],
  ["b7b8q", "I play b7b8q", 0, 1],
  ["b7b8q", "b8=Q+", 0, 1],
  ["b7b8q", "b7b8n", 0, 0],
  ["e1g1", "O-O", 0, 1],
  ["e1g1", "e1h1", 0, 1],
  ["e1h1", "e1g1", 0, 1],
  ["e1g1", "0-0-0", 0, 0],
  ["c3d5", "", 0, 0],
])("scores %s against %j as %i for the authors and %i by default", (target, answer, authors, lab) => {
  expect(scores(played(target), answer)).toEqual([authors, lab]);
});

it("reads past the mistake in a reply to guidance", () => {
  const lesson = { wrongAnswer: "c3e4", correction: "c3d5", mode: "socratic", guidance: "", statesAnswer: false };
  expect(scores({ kind: "guided", id: "2", problem, ...lesson }, "Not c3e4, then, but c3d5")).toEqual([0, 1]);
});

it("gives nothing to text that names no move, whatever it is", () => {
  const noRanks = fc.string({ unit: "grapheme" }).filter((text) => !/[1-8]/.test(text));
  fc.assert(
    fc.property(noRanks, (text) => scores(played("c3d5"), text).every((score) => score === 0)),
    { seed: 1 },
  );
});
