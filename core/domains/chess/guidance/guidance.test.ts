import { Chess, type Move as PeerMove, type Square as SquareName } from "chess.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Board } from "../../../chess/board.ts";
import { parseFen, START_FEN, toFen } from "../../../chess/fen.ts";
import { legalMoves } from "../../../chess/legal-moves.ts";
import { type Move, toUci } from "../../../chess/move.ts";
import { parseSan } from "../../../chess/notation.ts";
import { ROLE_LETTERS, ROLE_NAMES } from "../../../chess/pieces.ts";
import { SQUARE_NAMES } from "../../../chess/squares.ts";
import { Random } from "../../../random.ts";
import { type Clue, type ClueKind, cluesOf } from "./clues.ts";
import { factsOf, type MistakeFacts, type Split, writeGuidance } from "./guidance.ts";
import { CLUE_PHRASINGS, GUIDANCE_MODES, MODE_WORDINGS } from "./wording.ts";

const STARTS = [
  START_FEN,
  "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
  "6k1/1P3ppp/8/8/8/8/r1p2PPP/4R1K1 w - - 0 1",
];

interface Mistake {
  board: Board;
  wrong: Move;
  better: Move;
}

/** Any two legal moves, some way into a random game. */
const mistakes = fc
  .tuple(fc.constantFrom(...STARTS), fc.nat(60), fc.integer())
  .map(([fen, plies, seed]): Mistake => {
    const [board, random] = [parseFen(fen), new Random(seed)];
    let moves = legalMoves(board);
    for (let ply = 0; ply < plies && moves.length > 0; ply++, moves = legalMoves(board)) board.make(random.pick(moves));
    const [wrong, better] = random.shuffle(moves);
    return { board, wrong, better };
  })
  .filter(({ better }) => better !== undefined);

function playOnPeer(board: Board, move: Move): { before: Chess; after: Chess; played: PeerMove } {
  const after = new Chess(toFen(board));
  const [, from, to, promotion] = /(..)(..)(.)?/.exec(toUci(move)) ?? [];
  return { before: new Chess(toFen(board)), after, played: after.move({ from, to, promotion }) };
}

/** Judges a clue from chess.js alone. */
function holds(clue: Clue, { before, after, played }: ReturnType<typeof playOnPeer>): boolean {
  const { from, to, color: us } = played;
  const them = after.turn();
  const [type, square] = [ROLE_LETTERS[clue.role].toLowerCase(), SQUARE_NAMES[clue.square] as SquareName];
  const rank = (name: string): number => (us === "w" ? Number(name[1]) : 9 - Number(name[1]));
  const steps = Math.max(Math.abs(rank(to) - rank(from)), Math.abs(to.charCodeAt(0) - from.charCodeAt(0)));
  const newlyTouches = (colour: string): boolean =>
    after.get(square)?.type === type &&
    after.get(square)?.color === colour &&
    after.attackers(square, us).includes(to) &&
    !(before.get(square) && before.attackers(square, us).includes(from));
  const judges: Record<ClueKind, () => boolean> = {
    mate: () => after.isCheckmate(),
    promote: () => played.promotion === type,
    capture: () => played.captured === type,
    castle: () => played.san.startsWith("O-O"),
    check: () => after.inCheck(),
    answerCheck: () => before.inCheck(),
    escape: () => before.isAttacked(from, them) && !after.isAttacked(to, them),
    attack: () => newlyTouches(them),
    defend: () => newlyTouches(us) && after.isAttacked(square, them),
    develop: () => "nb".includes(played.piece) && rank(from) === 1 && rank(to) > 1,
    openFile: () => from[0] !== to[0] && after.findPiece({ type: "p", color: us }).every(([file]) => file !== to[0]),
    forward: () => rank(to) > rank(from),
    back: () => rank(to) < rank(from),
    sideways: () => to[1] === from[1],
    kingside: () => to[0] > from[0],
    queenside: () => to[0] < from[0],
    sameFile: () => to[0] === from[0],
    centre: () => /[de][45]/.test(to),
    edge: () => /[ah18]/.test(to),
    ownHalf: () => rank(to) <= 4,
    enemyHalf: () => rank(to) >= 5,
    shortStep: () => steps === 1,
    longerStep: () => steps > 1,
  };
  return judges[clue.kind]();
}

function factsIn(fen: string, wrong: string, better: string): MistakeFacts {
  const board = parseFen(fen);
  return factsOf(board, parseSan(board, wrong), parseSan(board, better));
}

describe("the facts behind guidance", () => {
  it("are true of the board for every kind of clue", () => {
    const seen = new Set<string>();
    const areTrue = ({ board }: Mistake): void => {
      for (const move of legalMoves(board)) {
        const peer = playOnPeer(board, move);
        for (const clue of cluesOf(board, move)) {
          seen.add(clue.kind);
          if (!holds(clue, peer)) expect.fail(`${JSON.stringify(clue)} is false of ${toUci(move)} in ${toFen(board)}`);
        }
      }
    };
    fc.assert(fc.property(mistakes, areTrue), { seed: 1, numRuns: 120 });
    expect([...seen].sort()).toEqual(Object.keys(CLUE_PHRASINGS).sort());
  });

  it("blame a move only for a mate or a capture that the opponent really has", () => {
    const seen = new Set<string>();
    const isReal = ({ board, wrong, better }: Mistake): boolean => {
      const { fault } = factsOf(board, wrong, better);
      if (!fault) return true;
      seen.add(fault.kind);
      const { after } = playOnPeer(board, wrong);
      if (fault.kind === "allowsMate") return after.moves().some((san) => san.endsWith("#"));
      const square = SQUARE_NAMES[fault.square] as SquareName;
      const isThere = after.get(square)?.type === ROLE_LETTERS[fault.role].toLowerCase();
      return isThere && after.moves().some((san) => san.includes(`x${square}`));
    };
    fc.assert(fc.property(mistakes, isReal), { seed: 1, numRuns: 400 });
    expect([...seen].sort()).toEqual(["allowsMate", "hangs"]);
  });

  it("do not call an even trade a loss, nor blame a loss that the better move shares", () => {
    expect(factsIn("4k3/8/3p4/4n3/8/5N2/8/K7 w - - 0 1", "Nxe5", "Kb1").fault).toBeUndefined();
    expect(factsIn("4k3/8/8/8/4p3/5N2/8/K7 w - - 0 1", "Ka2", "Kb1").fault).toBeUndefined();
    expect(factsIn("4k3/8/8/8/4p3/5N2/8/K7 w - - 0 1", "Ka2", "Nd4").fault).toMatchObject({ kind: "hangs" });
  });
});

describe("written guidance", () => {
  const splits = fc.constantFrom<Split>("train", "test");

  it("states the better move exactly when it says so, and otherwise not even its destination", () => {
    const isHonest = ({ board, wrong, better }: Mistake, split: Split, seed: number): void => {
      const { played } = playOnPeer(board, better);
      for (const mode of GUIDANCE_MODES) {
        const { guidance, statesAnswer } = writeGuidance(factsOf(board, wrong, better), mode, split, new Random(seed));
        expect(guidance).not.toMatch(/[{}]|undefined| {2}/);
        expect(statesAnswer).toBe(mode === "error_remediation" || mode === "comparative");
        expect(guidance.includes(played.san)).toBe(statesAnswer);
        if (!statesAnswer) expect(guidance).not.toMatch(new RegExp(`${played.to}|castl|[KQRBNx][a-h][1-8]`));
      }
    };
    fc.assert(fc.property(mistakes, splits, fc.integer(), isHonest), { seed: 1, numRuns: 400 });
  });

  it("puts every piece that it names on its real square", () => {
    const isPlaced = ({ board, wrong, better }: Mistake, split: Split, seed: number): void => {
      const positions = [new Chess(toFen(board)), playOnPeer(board, wrong).after, playOnPeer(board, better).after];
      for (const mode of GUIDANCE_MODES) {
        const { guidance } = writeGuidance(factsOf(board, wrong, better), mode, split, new Random(seed));
        for (const [, name, square] of guidance.matchAll(/(\w+) on ([a-h][1-8])/g)) {
          const types = positions.map((position) => position.get(square as SquareName)?.type);
          expect(types).toContain(ROLE_LETTERS[ROLE_NAMES.indexOf(name)].toLowerCase());
        }
      }
    };
    fc.assert(fc.property(mistakes, splits, fc.integer(), isPlaced), { seed: 2, numRuns: 200 });
  });

  it("leads to a fork without giving it away", () => {
    const facts = factsIn("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1", "Ke2", "Nc7+");
    expect(writeGuidance(facts, "socratic", "train", new Random(1)).guidance).toMatch(
      /knight on d5.*check.*rook on a8/,
    );
  });

  it.each(GUIDANCE_MODES)("keeps some %s wording for the test split", (mode) => {
    const facts = factsIn(START_FEN, "f3", "e4");
    const heldOut = MODE_WORDINGS[mode].advice.at(-1)?.split("{")[0] ?? "";
    const usesHeldOut = (split: Split): boolean[] =>
      Array.from({ length: 100 }, (_, seed) =>
        writeGuidance(facts, mode, split, new Random(seed)).guidance.includes(heldOut),
      );
    expect(new Set(usesHeldOut("train"))).toEqual(new Set([false]));
    expect(new Set(usesHeldOut("test"))).toEqual(new Set([false, true]));
  });
});
