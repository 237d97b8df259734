import { Chess } from "chess.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { START_FEN } from "../../chess/fen.ts";
import { findMentions } from "./mentions.ts";

/** After 1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6. The mistake is Nxe5. */
const FEN = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";

/** Each mention as its text and its line, or its squares in brackets. */
function read(...sentences: string[]): string[] {
  return findMentions(sentences, FEN, "f3e5").flatMap((mentions, index) =>
    mentions.map(
      ({ start, end, line, squares }) => `${sentences[index].slice(start, end)}: ${line.join(" ") || `[${squares}]`}`,
    ),
  );
}

describe("findMentions", () => {
  it.each([
    ["Try Ng5, d3 or O-O.", ["Ng5: f3g5", "d3: d2d3", "O-O: e1g1"]],
    ["Try f3g5, d2-d4, 0-0 or ♘c3!", ["f3g5: f3g5", "d2-d4: d2d4", "0-0: e1g1", "♘c3: b1c3"]],
    ["A pawn on d3 guards the e4-pawn and f7.", ["d3: [d3]", "e4: [e4]", "f7: [f7]"]],
    ["The a2-g8 diagonal.", ["a2-g8: [a2,g8]"]],
    ["4. Nxe5? Nxe5 5. d4", ["Nxe5: f3e5", "Nxe5: f3e5 c6e5", "d4: f3e5 c6e5 d2d4"]],
    ["After Ng5, Black has d5.", ["Ng5: f3g5", "d5: f3g5 d7d5"]],
    ["Black answers Qe7.", ["Qe7: f3e5 d8e7"]],
    ["Qh8# wins.", ["Qh8#: [h8]"]],
    ["Plan b12, ab3c, e9 and 10-0 are no moves.", []],
  ])("reads “%s”", (sentence, expected) => {
    expect(read(sentence)).toEqual(expected);
  });

  it("carries a line into the next sentence", () => {
    expect(read("Bxf7+ fails. ", "Kxf7 wins a piece.")).toEqual(["Bxf7+: c4f7", "Kxf7: c4f7 e8f7"]);
  });

  it("recovers any game that chess.js writes, in SAN and in UCI", () => {
    const property = fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 24 }), (choices) => {
      const game = new Chess();
      for (const choice of choices) {
        const moves = game.moves();
        if (moves.length > 0) game.move(moves[choice % moves.length]);
      }
      const line = game.history({ verbose: true }).map(({ lan }) => lan);
      const numbered = game.history().map((san, ply) => (ply % 2 ? san : `${ply / 2 + 1}. ${san}`));
      for (const moves of [numbered, line]) {
        expect(findMentions([moves.join(" ")], START_FEN, "a2a3")[0].at(-1)?.line).toEqual(line);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
