import { Chess } from "chess.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../input-error.ts";
import { readSetUp } from "./set-up.ts";

it("reads the main line of any game that chess.js writes", () => {
  const start = "r3k2r/1P4p1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 20";
  const property = fc.property(fc.boolean(), fc.array(fc.nat(), { maxLength: 12 }), (isSetUp, picks) => {
    const game = new Chess(isSetUp ? start : undefined);
    for (const pick of picks) {
      const moves = game.moves();
      if (moves.length > 0) game.move(moves[pick % moves.length]);
      if (pick % 3 === 0) game.setComment("e4 (or so); 1. d4");
    }
    expect(readSetUp(game.pgn()).moves).toEqual(game.history({ verbose: true }).map(({ lan }) => lan));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

it("skips variations and marks, and takes UCI too", () => {
  expect(readSetUp("1.e4!? $1 (1. d4 (1. c4) d5) 1... e7e5 ; Qh5\n2. Nf3 *").moves).toEqual(["e2e4", "e7e5", "g1f3"]);
});

it.each(["1. e5", "1. e4 {never closed", "1. e4 (1. d4", "1. e4 )", "hello"])("refuses %j", (text) => {
  expect(() => readSetUp(text)).toThrow(InputError);
});
