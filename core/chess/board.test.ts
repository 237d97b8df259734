import { Chess, type Square as SquareName } from "chess.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../random.ts";
import { listAttackers, MAX_ATTACKS } from "./attacks.ts";
import type { Board } from "./board.ts";
import { materialAtRisk, staticExchange } from "./exchange.ts";
import { parseFen, START_FEN, toFen } from "./fen.ts";
import { isCheckmate, legalMoves } from "./legal-moves.ts";
import { NO_MOVE, toUci } from "./move.ts";
import { parseSan, parseUci, toSan } from "./notation.ts";
import { BLACK, WHITE } from "./pieces.ts";
import { parseSquare, SQUARE_NAMES } from "./squares.ts";

const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PINNED_EN_PASSANT = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
const PROMOTIONS = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";

function perft(board: Board, depth: number): number {
  const moves = legalMoves(board);
  if (depth === 1) return moves.length;
  let leaves = 0;
  for (const move of moves) {
    board.make(move);
    leaves += perft(board, depth - 1);
    board.unmake();
  }
  return leaves;
}

function played(...sans: string[]): Board {
  const board = parseFen(START_FEN);
  for (const san of sans) board.make(parseSan(board, san));
  return board;
}

describe("the board", () => {
  it.each([
    [START_FEN, 4, 197_281],
    [KIWIPETE, 3, 97_862],
    [PINNED_EN_PASSANT, 5, 674_624],
    [PROMOTIONS, 4, 422_333],
    ["rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379],
    ["r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890],
  ])("has the published perft count in %s", (fen, depth, leaves) => {
    const board = parseFen(fen);
    expect(perft(board, depth)).toBe(leaves);
    expect(toFen(board)).toBe(fen);
  });

  it("agrees with chess.js on moves, notation, positions and attackers in random games", () => {
    const starts = fc.constantFrom(START_FEN, KIWIPETE, PINNED_EN_PASSANT, PROMOTIONS);
    const attackers = new Uint8Array(MAX_ATTACKS);
    const agrees = (fen: string, seed: number): void => {
      const [board, peer, random] = [parseFen(fen), new Chess(fen), new Random(seed)];
      for (let ply = 0; ply < 80; ply++) {
        const moves = legalMoves(board);
        const sans = moves.map((move) => toSan(board, move));
        expect(sans.toSorted()).toEqual(peer.moves().toSorted());
        expect(sans.map((san) => parseSan(board, san))).toEqual(moves);
        expect(moves.map((move) => parseUci(board, toUci(move)))).toEqual(moves);
        expect([toFen(board), isCheckmate(board)]).toEqual([peer.fen(), peer.isCheckmate()]);
        expect(parseFen(peer.fen()).hash()).toBe(board.hash());

        const [square, colour] = [random.below(64), random.pick([WHITE, BLACK] as const)];
        const ours = [...attackers.subarray(0, listAttackers(board, square, colour, attackers))];
        const theirs = peer.attackers(SQUARE_NAMES[square] as SquareName, colour === WHITE ? "w" : "b");
        expect(ours.map((from) => SQUARE_NAMES[from]).toSorted()).toEqual(theirs.toSorted());

        if (moves.length === 0) return;
        const chosen = random.below(moves.length);
        board.make(moves[chosen]);
        peer.move(sans[chosen]);
      }
    };
    fc.assert(fc.property(starts, fc.integer(), agrees), { seed: 1, numRuns: 25 });
  });

  it("hashes transpositions alike, and tells turn and castling rights apart", () => {
    expect(played("e4", "e6", "d4").hash()).toBe(played("d4", "e6", "e4").hash());
    expect(played("e4", "e5", "Ke2", "Ke7", "Ke1", "Ke8").hash()).not.toBe(played("e4", "e5").hash());
    expect(played("e3", "e5", "e4").hash()).not.toBe(played("e4", "e5").hash());
  });

  it.each(["", "8/8/8/8/8/8/8/8 w - - 0 1", "4k3/9/8/8/8/8/8/4K3 w - - 0 1", "4k3/7/8/8/8/8/8/4K3 w - - 0 1"])(
    "refuses the FEN %j",
    (fen) => expect(() => parseFen(fen)).toThrow("is not a position in FEN"),
  );
});

describe("reading moves", () => {
  it.each([
    [KIWIPETE, "0-0-0", "e1c1"],
    [KIWIPETE, "Ne5-d3!?", "e5d3"],
    [KIWIPETE, "Nf7", "e5f7"],
    [START_FEN, "g1f3", "g1f3"],
    ["8/4P3/8/8/8/8/k7/4K3 w - - 0 1", "e8N", "e7e8n"],
  ])("in %s reads the loose spelling %s", (fen, san, uci) => {
    expect(toUci(parseSan(parseFen(fen), san))).toBe(uci);
  });

  it("reads castling written as the king taking its rook", () => {
    expect(toUci(parseUci(parseFen(KIWIPETE), "e1h1"))).toBe("e1g1");
  });

  it("refuses an ambiguous move and a promotion without a piece", () => {
    const board = parseFen("8/4P3/8/8/8/8/k7/2N1K1N1 w - - 0 1");
    expect(["Ne2", "e8", "e8=K"].map((san) => parseSan(board, san))).toEqual([NO_MOVE, NO_MOVE, NO_MOVE]);
  });

  it("never returns an illegal move, whatever the text", () => {
    const board = parseFen(KIWIPETE);
    const allowed = new Set([NO_MOVE, ...legalMoves(board)]);
    const texts = fc.string({ unit: fc.constantFrom(..."abdegh1234568NBRQKPOx=+-0"), maxLength: 5 });
    const isAllowed = (text: string): boolean =>
      allowed.has(parseSan(board, text)) && allowed.has(parseUci(board, text));
    fc.assert(fc.property(texts, isAllowed), { seed: 1, numRuns: 20_000 });
  });
});

describe("static exchanges", () => {
  it.each([
    ["a free pawn", "4k3/8/8/4p3/8/8/8/K3R3 w - - 0 1", "Rxe5", 1],
    ["a rook for a pawn", "4k3/8/3p4/4p3/8/8/8/K3R3 w - - 0 1", "Rxe5", -4],
    ["a second rook behind the first", "k3r3/8/8/4p3/8/8/4R3/K3R3 w - - 0 1", "Rxe5", 1],
    ["a king that may not recapture", "8/8/5k2/4p3/8/8/4R3/K3R3 w - - 0 1", "Rxe5", 1],
    ["a quiet move onto an attacked square", "4k3/8/3p4/8/8/5N2/8/K7 w - - 0 1", "Ne5", -3],
  ])("values %s", (_name, fen, san, value) => {
    const board = parseFen(fen);
    expect(staticExchange(board, parseSan(board, san))).toBe(value);
    expect(toFen(board)).toBe(fen);
  });

  it("finds what a piece stands to lose", () => {
    const board = played("e4", "e5", "Nf3");
    expect([materialAtRisk(board, parseSquare("e5")), materialAtRisk(board, parseSquare("e4"))]).toEqual([1, 0]);
  });
});
