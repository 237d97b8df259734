/** Reading and replaying games: the importer against chess.js, on the same text in the same process. */
import { createReadStream, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Chess } from "chess.js";
import { PgnReader } from "../../apps/runner/domains/chess/import/pgn-reader.ts";
import { GAME_FILE } from "../../apps/runner/domains/chess/import/read-games.ts";
import { type Replay, replay } from "../../apps/runner/domains/chess/import/replay.ts";
import type { Skip } from "../../apps/runner/domains/chess/import/written-game.ts";
import { parseFen, START_FEN, toFen } from "../../core/chess/fen.ts";
import { InputError } from "../../core/input-error.ts";
import { decompress } from "../../formats/decompress.ts";
import { readLines } from "../../formats/lines.ts";
import { syntheticPgn } from "../../seeds/demo-cohort.ts";

const GAMES_PER_FILE = 400;
const ROUNDS = 3;
const TARGET_RATIO = 10;
const GAME_START = /^(?=\[Event )/m;

/** Without a folder it runs on synthetic games. */
export async function benchmarkImport(dataFolder?: string): Promise<boolean> {
  const samples = dataFolder ? await samplesIn(dataFolder) : new Map([["synthetic games", syntheticPgn()]]);
  const rows = [...samples].map(([name, text]) => {
    const games = text.split(GAME_START).filter(peerAgrees);
    const [ours, peer] = fastestMs([replayOurs, replayPeer], games);
    return { name, games: games.length, ours, peer };
  });
  const sum = (key: "games" | "ours" | "peer"): number => rows.reduce((total, row) => total + row[key], 0);
  const all = { name: "all", games: sum("games"), ours: sum("ours"), peer: sum("peer") };
  const table = [...rows, all].map(({ name, games, ours, peer }) => ({
    file: name,
    games,
    "our games/s": Math.round((1000 * games) / ours),
    "chess.js games/s": Math.round((1000 * games) / peer),
    ratio: Number((peer / ours).toFixed(1)),
  }));
  console.table(table);
  const ratio = all.peer / all.ours;
  console.log(`Import replays ${ratio.toFixed(1)}x as fast as chess.js. The target is ${TARGET_RATIO}x.`);
  return ratio >= TARGET_RATIO;
}

/** The first games of every PGN file in the folder or below it. */
async function samplesIn(folder: string): Promise<Map<string, string>> {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const samples = new Map<string, string>();
  for (const path of paths.filter((name) => /\.pgn(\.(gz|zst|bz2))?$/.test(name)).sort()) {
    const text: string[] = [];
    for await (const file of decompress(path, createReadStream(join(folder, path)), GAME_FILE)) {
      for await (const lines of readLines(file)) {
        text.push(...lines);
        if (text.filter((line) => GAME_START.test(line)).length > GAMES_PER_FILE) break;
      }
    }
    samples.set(basename(path), text.join("\n").split(GAME_START).slice(0, GAMES_PER_FILE).join(""));
  }
  if (samples.size === 0) throw new InputError(`${folder} holds no PGN file`);
  return samples;
}

function replayOurs(pgn: string): Replay | Skip | undefined {
  let outcome: Replay | Skip | undefined;
  const reader = new PgnReader((game) => {
    outcome = game.skip ?? replay(game);
  });
  for (const [index, line] of pgn.split("\n").entries()) reader.readLine(line, index + 1);
  reader.end();
  return outcome;
}

function replayPeer(pgn: string): Chess {
  const chess = new Chess();
  chess.loadPgn(pgn);
  return chess;
}

/** Leaves out games that either side refuses, and fails if the two end a game in different positions. */
function peerAgrees(pgn: string): boolean {
  const ours = replayOurs(pgn);
  if (!ours || "reason" in ours) return false;
  let theirs: string;
  try {
    theirs = replayPeer(pgn).fen();
  } catch {
    return false;
  }
  const board = parseFen(START_FEN);
  for (const move of ours.moves) board.make(move);
  if (toFen(board) !== theirs) throw new Error(`chess.js ends this game in ${theirs}, we in ${toFen(board)}:\n${pgn}`);
  return true;
}

/** Each contender's best round. They take turns, so that a busy machine slows both alike. */
function fastestMs(contenders: ((pgn: string) => unknown)[], games: string[]): number[] {
  const best = contenders.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, contender] of contenders.entries()) {
      const start = performance.now();
      for (const game of games) contender(game);
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return best;
}
