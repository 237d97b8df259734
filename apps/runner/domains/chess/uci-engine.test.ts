import { Chess } from "chess.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { parseFen } from "../../../../core/chess/fen.ts";
import { engineScripts } from "../../../../test/support/engine-scripts.ts";
import { describeWith } from "../../../../test/support/prerequisites.ts";
import { UciEngine } from "./uci-engine.ts";
import { finalLines } from "./uci-output.ts";

const program = engineScripts();

async function started(path: string, patienceMs?: number): Promise<UciEngine> {
  const engine = new UciEngine(path, patienceMs);
  onTestFinished(() => engine.stop());
  await engine.start();
  return engine;
}

function answering(cases: string): string {
  return `while read line; do case $line in uci) echo uciok;; isready) echo readyok;; ${cases} esac; done`;
}

describe("an engine's output", () => {
  it("is read by the last word on each line, with nearer mates worth more", () => {
    expect(
      finalLines([
        "info depth 1 multipv 2 score cp 5 pv a2a3",
        "info depth 2 multipv 1 score mate 2 nodes 9 pv d1h5 g7g6",
        "info  multipv 2\tscore  cp 20000  pv b2b3",
        "info depth 2 multipv 3 score cp -12 upperbound pv c2c3",
        "info depth 2 multipv 4 score mate -3 pv f2f3",
        "info string score cp 1 pv h2h3",
        "info depth 3 currmove e2e4",
      ]),
    ).toEqual([
      { move: "d1h5", centipawns: 9998, isBound: false },
      { move: "b2b3", centipawns: 9000, isBound: false },
      { move: "c2c3", centipawns: -12, isBound: true },
      { move: "f2f3", centipawns: -9997, isBound: false },
    ]);
  });
});

describe("scoring every move with a limited engine", () => {
  const board = parseFen("4k3/8/8/8/8/8/8/4K2R w K - 0 1");

  it("searches alone each move that has no exact score, and reads castling as the king taking its rook", async () => {
    const script = answering(`*searchmoves*) echo "info score cp 7"; echo "bestmove \${line##* }";;
      go*) echo "info multipv 1 score cp 50 pv e1h1"; echo "info multipv 2 score cp 40 lowerbound pv h1h8";
      echo "bestmove e1h1";;`);
    const { e1g1, ...others } = await (await started(program("limited", script))).scoreEveryMove(board, 1);
    expect(e1g1).toBe(50);
    expect(Object.values(others)).toEqual(Array(14).fill(7));
  });

  it.each([
    ['go*) echo "info score cp 9 pv h1h8"; echo "bestmove h1h8";;', "supports neither MultiPV nor searchmoves"],
    ['go*) echo "bestmove h1h8";;', "gave a move without a score"],
    ["go*) exit 1;;", "stopped"],
    ["", "did not answer within 1 s"],
  ])("names the fault (%#)", async (cases, cause) => {
    const engine = await started(program("faulty", answering(cases)), 1000);
    await expect(engine.scoreEveryMove(board, 1)).rejects.toThrow(cause);
  });
});

describeWith("Stockfish", "scoring every move", (stockfish) => {
  const SCHOLARS_MATE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4";
  const SPECIAL_MOVES = "r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1";

  it("finds known tactics, covers the special moves, and is not swayed by earlier searches", async () => {
    const engine = await started(stockfish);
    const first = await engine.scoreEveryMove(parseFen(SCHOLARS_MATE), 6);
    expect(first.h5f7).toBe(9999);
    // The first leaves the queen to the knight, and the second saves it.
    expect(first.a2a3).toBeLessThan(first.h5e2 - 400);

    const special = await engine.scoreEveryMove(parseFen(SPECIAL_MOVES), 4);
    const legal = new Chess(SPECIAL_MOVES).moves({ verbose: true }).map(({ lan }) => lan);
    expect(Object.keys(special).sort()).toEqual(legal.sort());
    expect(await engine.scoreEveryMove(parseFen(SCHOLARS_MATE), 6)).toEqual(first);
  });

  it("judges the moves alike with MultiPV and with a search for each", async () => {
    const withoutMultiPv = program("single", `"${stockfish}" | sed -u '/^option name MultiPV/d'`);
    // Only the queen's capture wins.
    const board = parseFen("k7/pp6/8/8/3q4/8/6PP/3R3K w - - 0 1");
    const together = await (await started(stockfish)).scoreEveryMove(board, 8);
    const alone = await (await started(withoutMultiPv)).scoreEveryMove(board, 8);
    expect(alone).not.toEqual(together);
    for (const scores of [together, alone]) {
      expect(Object.keys(scores).filter((move) => scores[move] > 0)).toEqual(["d1d4"]);
    }
  });
});
