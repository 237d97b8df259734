import { Chess } from "chess.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseFen, START_FEN } from "../../../chess/fen.ts";
import { parseUci } from "../../../chess/notation.ts";
import { SQUARE_NAMES } from "../../../chess/squares.ts";
import { placementsOf, problemAfter } from "../recent-moves.ts";
import { PLANES, writePlanes } from "./planes.ts";
import { POLICY_SIZE, policyIndex } from "./policy.ts";
import { nearestRated } from "./prior.ts";

/** Castling, en passant and promotion are all a move or two away. */
const BUSY = "r3k2r/1P4p1/8/3pP3/5p2/8/1p2P1P1/R3K2R w KQkq d6 0 20";

function planesAfter(fen: string, moves: string): (plane: number) => Float32Array {
  const problem = { ...problemAfter(fen, moves.match(/\S+/g) ?? []), rating: null, game: 0 };
  const planes = new Float32Array(PLANES * 64);
  writePlanes(planes, parseFen(problem.fen), problem);
  return (plane) => planes.subarray(plane * 64, (plane + 1) * 64);
}

const squaresOn = (plane: Float32Array): string => SQUARE_NAMES.filter((_, square) => plane[square] === 1).join(" ");

it("takes moves back to the positions that chess.js passed through", () => {
  const property = fc.property(fc.array(fc.nat(), { maxLength: 10 }), (picks) => {
    const game = new Chess(BUSY);
    for (const pick of picks) {
      const moves = game.moves();
      const special = moves.filter((san) => /[xO=]/.test(san));
      const from = pick % 3 > 0 && special.length > 0 ? special : moves;
      if (from.length > 0) game.move(from[(pick >> 2) % from.length]);
    }
    const history = game.history({ verbose: true });
    const problem = problemAfter(
      BUSY,
      history.map(({ lan }) => lan),
    );
    const fens = [game.fen(), ...history.map(({ before }) => before).reverse()].slice(0, 8);
    expect(placementsOf(parseFen(problem.fen), problem)).toEqual(fens.map((fen) => parseFen(fen).squares));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  expect(() => problemAfter(START_FEN, ["e2e5"])).toThrow("is not a legal move");
});

it("shows Black the board upside down, newest position first, and nothing before the game", () => {
  const plane = planesAfter(START_FEN, "g1f3 e7e5 h1g1");
  expect([0, 13, 26, 39, 52].map((first) => squaresOn(plane(first + 7)))).toEqual([
    "f6 b8",
    "f6 b8",
    "f6 b8",
    "b8 g8",
    "",
  ]);
  expect(squaresOn(plane(0))).toBe("a2 b2 c2 d2 f2 g2 h2 e4");
  expect([104, 105, 106, 107, 108, 109, 110, 111].map((each) => plane(each)[9])).toEqual([1, 1, 1, 0, 1, 1, 0, 1]);
});

it("marks repetitions, and repeats a position whose past is unknown", () => {
  const plane = planesAfter(START_FEN, "g1f3 g8f6 f3g1 f6g8 g1f3");
  expect([12, 25, 38].map((each) => plane(each)[0])).toEqual([1, 1, 0]);
  const alone = planesAfter(BUSY, "");
  expect([squaresOn(alone(7 * 13 + 5)), alone(12)[0]]).toEqual(["e1", 0]);
});

it.each([
  [START_FEN, "e2e4", 322],
  [START_FEN, "g1f3", 159],
  [START_FEN.replace(" w ", " b "), "d7d5", 293],
  [BUSY, "a1b1", 0],
  [BUSY, "e1g1", 103],
  ["8/P6P/8/8/8/8/8/k1K5 w - - 0 1", "a7a8q", 1792],
  ["8/P6P/8/8/8/8/8/k1K5 w - - 0 1", "h7h8b", POLICY_SIZE - 1],
  ["8/P6P/8/8/8/8/8/k1K5 w - - 0 1", "a7a8n", 1401],
])("finds a move in the policy (%#)", (fen, uci, index) => {
  const board = parseFen(fen);
  expect([POLICY_SIZE, policyIndex(board, parseUci(board, uci))]).toEqual([1858, index]);
});

it("gives a game to the prior nearest in rating", () => {
  const priors = [1900, 1200, 1100].map((rating) => ({ rating }));
  expect([600, 1150, 1151, 2500, null].map((rating) => nearestRated(priors, rating).rating)).toEqual([
    1100, 1100, 1200, 1900, 1200,
  ]);
});
