import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitSentences } from "./sentences.ts";

describe("splitting guidance into sentences", () => {
  it.each([
    "After 12. Nf3 you are fine. |Now look at f7.",
    "Try 12...Qxd4 13. Bxh7+ Kxh7 14. O-O. |What then?",
    "Try 12... Qxd4 instead. |Or ...Nf6, or ... Be7, or 12. ... Rd8.",
    "Nf3!? is playable. |Qh5?? loses the queen.",
    "1. e4 e5 2. Qh5?! Nc6 3. Bc4 Nf6?? 4. Qxf7# ends it.",
    "After 5. Ng5? Qxg5 you are lost.",
    "Why not Nf3? |Qxd4 would follow.",
    "You played Nd4?? |That drops a piece.",
    "Develop a piece, e.g. Nf3 or Bc4. |It is rook vs. Bishop.",
    "Your pawn is on e4. |Nf6 attacks it.",
    "You castled on move 12. |That was late.",
    "Look at the knight on f6. |e5 wins it.",
    "Look at f7. |12. Bxf7+ wins.",
    "It drops 1.5 pawns.  |Why?\n\n",
    "\nAsk yourself:\n|1. What is attacked?\n|2. What defends it?",
    "What is attacked? |**Count again.** |Then move.",
    "**12. Nf3!** is strong.",
  ])("splits %j at the bars", (marked) => {
    expect(splitSentences(marked.replaceAll("|", ""))).toEqual(marked.split("|"));
  });

  it("loses nothing, and leaves no piece of mere space in a text with words", () => {
    const parts = fc.constantFrom(
      "12.",
      "...",
      "Nf3",
      "e4",
      "!?",
      "?",
      ". ",
      " ",
      "\n",
      "\r\n",
      "e.g.",
      "Word",
      "。",
      "😀",
    );
    const texts = fc.oneof(fc.string({ unit: parts, maxLength: 30 }), fc.string({ unit: "binary" }));
    const property = fc.property(texts, (text) => {
      const sentences = splitSentences(text);
      expect(sentences.join("")).toBe(text);
      if (text.trim()) expect(sentences.filter((sentence) => !sentence.trim())).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
