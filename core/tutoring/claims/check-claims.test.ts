import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Board } from "../../chess/board.ts";
import { parseFen, START_FEN, toFen } from "../../chess/fen.ts";
import { legalMoves } from "../../chess/legal-moves.ts";
import { toUci } from "../../chess/move.ts";
import { colourOf, EMPTY, ROLE_NAMES, roleOf } from "../../chess/pieces.ts";
import { SQUARE_NAMES } from "../../chess/squares.ts";
import { cluesOf } from "../../domains/chess/guidance/clues.ts";
import { factsOf, writeGuidance } from "../../domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES } from "../../domains/chess/guidance/wording.ts";
import { Random } from "../../random.ts";
import type { FalseClaim } from "../false-claim.ts";
import { checkClaims } from "./check-claims.ts";

function check(guidance: string, fen: string, wrongMove: string): FalseClaim[] {
  return checkClaims(guidance, { problem: { fen, ply: 0, lastMoves: [], rating: null, game: 0 }, wrongMove });
}

const kindsIn = (...args: Parameters<typeof check>): string[] => check(...args).map(({ kind }) => kind);

/** A position from a random game, with two legal moves or more. */
function randomPosition(random: Random): Board {
  const board = parseFen(START_FEN);
  for (let plies = random.below(150); plies > 0; plies--) {
    board.make(random.pick(legalMoves(board)));
    if (legalMoves(board).length < 2) board.unmake();
  }
  return board;
}

// The sentences are model-written.
describe("an Italian game in which White played Nxe5", () => {
  const ITALIAN = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";

  it.each([
    "Your knight on f3 was guarding h4, and your knight on e5 is now loose.",
    "After **4. Nxe5? Nxe5**, Black's knight on e5 attacks your c4-bishop.",
    "Black simply replies ...Nxe5 and captures your knight.",
    "Consider 4.c3 Nf6 5.d4 exd4 6.cxd4 Bb4+, when your pawn on d4 holds the centre.",
    "Try d3 followed by Be3, and later Nbd2.",
    "A typical plan is d3, Nbd2, Nf1 and Ng3.",
    "Castle with O-O: your king on g1 will be safe, and your rook on f1 joins in.",
    "Your bishop on c4 eyes f7 along the a2-g8 diagonal.",
    "The bishop controls the diagonal from a2 to g8.",
    "A knight on d5 would be very strong. Put a rook on e1 when you can.",
    "Bring your knight to d5 one day.",
    "Move your knight to c3. From there, your knight on c3 defends the e4 pawn.",
    "You cannot play O-O-O yet, and you have no knight on d2.",
    "The Nc6 defends the pawn on e5.",
    "Their bishop on c5 could capture your pawn on f2.",
    "Take your bishop back to b3 if it is attacked.",
    "What about ♘c3, or b1c3?",
    "Think about king safety, pawn structure and rook endings.",
    "",
  ])("accepts %j", (text) => expect(check(text, ITALIAN, "f3e5")).toEqual([]));

  it.each([
    ["wrong_square", "Your bishop on d3 is doing nothing."],
    ["wrong_square", "Notice that Black's f6-knight hits your pawn."],
    ["wrong_square", "Your **queen**\nis on h5."],
    ["wrong_piece", "The rook on c4 is aiming at f7."],
    ["wrong_piece", "Did you see that your opponent's bishop on c6 guards that pawn?"],
    ["wrong_color", "Your bishop on c5 is well placed."],
    ["wrong_color", "White's knight on c6 is the defender."],
    ["wrong_capture", "Nxc3 develops with tempo."],
    ["wrong_capture", "Your bishop on c4 can capture a knight."],
    ["wrong_capture", "Nxe5 takes a bishop, but loses a piece."],
    ["wrong_capture", "You should take the queen."],
    ["illegal_move", "Bg5 pins the knight."],
    ["illegal_move", "Simply O-O-O!"],
    ["illegal_move", "Play e6 first."],
    ["illegal_move", "Move your rook from a1 to a4."],
    ["illegal_move", "Move your queen to a4."],
  ])("finds %s in %j", (kind, text) => expect(kindsIn(text, ITALIAN, "f3e5")).toEqual([kind]));

  it("quotes the words, says what is true, and says it once", () => {
    expect(check("Use your bishop on d3. Yes, your bishop on d3.", ITALIAN, "f3e5")).toEqual([
      {
        kind: "wrong_square",
        text: "your bishop on d3",
        explanation: "Nothing stands on d3. The bishops are on c1 and c4.",
      },
    ]);
  });

  it("reads long and hostile text to its end", () => {
    for (const filler of ["Nc3 Nf6 Nb1 Ng8 ", "your ", " ", "take a pawn ", "e2-"]) {
      expect(kindsIn(`${filler.repeat(300)}. Well. Your queen on h6.`, ITALIAN, "f3e5")).toContain("wrong_square");
    }
  });
});

it.each([
  ["Activate your queen.", ["hallucinated_piece"]],
  ["Their knight on d4 is strong.", ["hallucinated_piece"]],
  ["That leaves a bishop hanging.", ["hallucinated_piece"]],
  ["Without the queen, your king should be active. You want a queen.", []],
  ["After a8=Q+ your queen wins.", []],
  ["Your pawn on e5 can capture the pawn on d5.", []],
])("in a pawn ending, finds in %j: %j", (text, kinds) => {
  expect(kindsIn(text, "7k/P7/8/3pP3/8/8/8/4K3 w - d6 0 40", "e1e2")).toEqual(kinds);
});

it("finds nothing false in template guidance, whatever the mode, phrasing and clues", () => {
  const property = fc.property(fc.integer(), (seed) => {
    const random = new Random(seed);
    const board = randomPosition(random);
    const [wrong, better] = random.shuffle(legalMoves(board));
    const facts = factsOf(board, wrong, better);
    for (const mode of GUIDANCE_MODES) {
      for (const aims of [facts.aims, random.shuffle(cluesOf(board, better))]) {
        const { guidance } = writeGuidance({ ...facts, aims }, mode, "test", random);
        expect(check(guidance, toFen(board), toUci(wrong)), `${toFen(board)}: ${guidance}`).toEqual([]);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it("names the kind of any false placement", () => {
  const property = fc.property(fc.integer(), fc.nat(63), fc.integer({ min: 1, max: 6 }), (seed, square, role) => {
    const random = new Random(seed);
    const board = randomPosition(random);
    const [fen, student, before] = [toFen(board), board.turn, [...board.squares]];
    const wrong = random.pick(legalMoves(board));
    board.make(wrong);
    const isClaimed = (piece: number): boolean => roleOf(piece) === role && colourOf(piece) === student;

    let expected = [before.some(isClaimed) ? "wrong_square" : "hallucinated_piece"];
    if (before[square] !== EMPTY) expected = [roleOf(before[square]) === role ? "wrong_color" : "wrong_piece"];
    if (isClaimed(before[square]) || isClaimed(board.squares[square])) expected = [];
    expect(kindsIn(`Look at your ${ROLE_NAMES[role]} on ${SQUARE_NAMES[square]}.`, fen, toUci(wrong))).toEqual(
      expected,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

it("takes any text", () => {
  const fragment = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[KQRBNOa-h0-9x=+-]{1,6}$/));
  const property = fc.property(fc.array(fragment), (fragments) => {
    for (const { explanation } of check(fragments.join(" "), START_FEN, "f2f3")) expect(explanation).toMatch(/\.$/);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
