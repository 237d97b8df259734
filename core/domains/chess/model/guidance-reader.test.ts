import fc from "fast-check";
import { expect, it } from "vitest";
import { toUci } from "../../../chess/move.ts";
import { ROLE_NAMES } from "../../../chess/pieces.ts";
import { SQUARE_NAMES } from "../../../chess/squares.ts";
import { Book, NO_HISTORY, POOL_CUES } from "./book.ts";
import { MENTION_BUCKETS, mentionFeatures, readGuidance, WORD_BUCKETS } from "./guidance-reader.ts";
import { Candidate, Situation } from "./situation.ts";

const fen = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
const problem = { fen, ply: 6, lastMoves: ["f1c4", "f8c5"], rating: null, game: 0 };
const mistake = { wrongAnswer: "f3e5", guidance: "" };
const situation = new Situation({ problem, history: NO_HISTORY, mistake }, new Book(POOL_CUES));

function mentionsIn(text: string): string[] {
  const names = {
    move: toUci,
    square: (square: number) => SQUARE_NAMES[square],
    piece: (role: number) => ROLE_NAMES[role],
    file: String,
    rank: String,
  };
  return readGuidance(text, situation, () => true).mentions.map(({ kind, value }) => `${kind} ${names[kind](value)}`);
}

function featuresFor(text: string, knowsWords = true): Record<string, number[]> {
  const reading = readGuidance(text, situation, () => knowsWords);
  const candidate = new Candidate();
  const entries = situation.legal.map((move) => {
    candidate.examine(situation, move);
    return [toUci(move), mentionFeatures(reading, situation, candidate)];
  });
  return Object.fromEntries(entries);
}

it.each([
  ["Try Bxf7+!", ["move c4f7", "square f7"]],
  ["(b1c3)", ["move b1c3", "square c3"]],
  ["O-O, not 0-0-0", ["move e1g1"]],
  ["d3 is solid", ["move d2d3", "square d3"]],
  ["Black threatens ...Qh4", ["square h4"]],
  ["Knights before the queen's rook", ["piece knight", "piece queen", "piece rook"]],
  ["First take the d-file, then the seventh rank", ["file 3", "rank 6"]],
  ["A bad idea, be careful", []],
])("finds what is mentioned in %j", (text, expected) => {
  expect(mentionsIn(text)).toEqual(expected);
});

it("gives the same sentence about different moves the same features, and a warning different ones", () => {
  expect(featuresFor("Play Nc3 now").b1c3).toEqual(featuresFor("Play Na3 now").b1a3);
  expect(featuresFor("Play Nc3 now").b1c3).not.toEqual(featuresFor("Avoid Nc3 now").b1c3);
  expect(featuresFor("Play Nc3 now").h2h4).toEqual([]);
});

it("still links a mention to its move when no word is known", () => {
  const features = featuresFor("Play Nc3 now", false);
  expect(features.b1c3).toEqual(featuresFor("Spiel Nc3 jetzt", false).b1c3);
  expect(features.b1c3).not.toEqual(features.b1a3);
});

it("turns any text into buckets that exist", () => {
  const fragment = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[KQRBNOa-h0-9x=+-]{1,6}$/));
  const property = fc.property(fc.array(fragment), (fragments) => {
    const text = fragments.join(" ");
    const { words } = readGuidance(text, situation, () => true);
    expect(words.every((id) => id >= 0 && id < WORD_BUCKETS)).toBe(true);
    expect(
      Object.values(featuresFor(text))
        .flat()
        .every((id) => id >= 0 && id < MENTION_BUCKETS),
    ).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
