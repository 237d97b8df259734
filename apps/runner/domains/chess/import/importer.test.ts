import { Readable } from "node:stream";
import { Chess } from "chess.js";
import { beforeEach, describe, expect, it, vi } from "vitest";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ImportOptions, ImportResult } from "../../../../../core/jobs/import.ts";
import type { GuidedRecord } from "../../../../../core/records.ts";
import { syntheticPgn } from "../../../../../seeds/demo-cohort.ts";
import { engineScripts } from "../../../../../test/support/engine-scripts.ts";
import { MemoryContext } from "../../../../../test/support/memory-context.ts";
import { describeWith } from "../../../../../test/support/prerequisites.ts";
import { importDataset } from "../../../datasets/import-job.ts";
import { readJsonLines } from "../../../json-lines.ts";
import { UciEngine } from "../uci-engine.ts";
import { moveCount } from "./collection.ts";
import { choosePool } from "./pool.ts";
import { readGames } from "./read-games.ts";

const PGN = syntheticPgn({ students: 3, gamesPerStudent: 12, poolGames: 10 });
/** In time order. */
const GAMES = PGN.split(/^(?=\[Event )/m);
const context = new MemoryContext();

async function importText(text: string, options: Partial<ImportOptions> = {}): Promise<ImportResult> {
  const files = [{ name: "games.pgn", file: await context.write(Buffer.from(text)) }];
  return importDataset(
    { domain: "chess", source: { kind: "files", files }, options: { seed: 1, ...options } },
    context,
  );
}

function recordsOf({ file }: ImportResult["pool"]): Promise<ChessRecord[]> {
  return readJsonLines<ChessRecord>(context, file);
}

function isGuided(record: ChessRecord): record is GuidedRecord<ChessRecord["problem"]> {
  return record.kind === "guided";
}

function gamesOf(name: string): string[] {
  return GAMES.filter((game) => game.includes(`"${name}"`));
}

/** The player's positions and moves in each game, according to chess.js. */
function movesByGame(name: string): string[][] {
  return gamesOf(name).map((pgn) => {
    const chess = new Chess();
    chess.loadPgn(pgn);
    const colour = chess.getHeaders().White === name ? "w" : "b";
    return chess
      .history({ verbose: true })
      .flatMap(({ color, before, lan }) => (color === colour ? `${before} ${lan}` : []));
  });
}

function withoutComments(pgn: string): string {
  return pgn.replace(/\{.*?\}/g, "");
}

beforeEach(() => {
  vi.stubEnv("STUDENTSIM_ENGINE", "off");
});

describe("importing a dataset", () => {
  it("tests on the latest whole games and trains on those just before, whatever the file's order", async () => {
    const options = { studentNames: ["STUDENT02"], trainRecords: 100, testRecords: 50 };
    const [student] = (await importText(GAMES.toReversed().join(""), options)).students;
    const games = movesByGame("student02");
    for (const [split, size] of [
      [student.test, 50],
      [student.train, 100],
    ] as const) {
      const expected: string[] = [];
      while (expected.length < size) expected.unshift(...(games.pop() ?? []));
      const records = await recordsOf(split);
      expect(records.flatMap((record) => (isGuided(record) ? [] : `${record.problem.fen} ${record.answer}`))).toEqual(
        expected,
      );
      expect([split.singleTurn, split.guided]).toEqual([expected.length, records.filter(isGuided).length]);
    }
    expect(student.name).toBe("student02");
  });

  it("pools only other players' moves from outside the test games, grouped by player", async () => {
    const { pool, students } = await importText(PGN);
    const sideOf = ({ problem }: ChessRecord): string => `${problem.game} ${problem.ply % 2}`;
    const pooled = await recordsOf(pool);
    const trained = (await Promise.all(students.map(({ train }) => recordsOf(train)))).flat();
    const tested = (await Promise.all(students.map(({ test }) => recordsOf(test)))).flat();
    const [studentSides, testGames] = [
      new Set(trained.map(sideOf)),
      new Set(tested.map(({ problem }) => problem.game)),
    ];

    expect(students.map(({ name }) => name).sort()).toEqual(["student01", "student02", "student03"]);
    expect(pooled.filter((record) => studentSides.has(sideOf(record)) || testGames.has(record.problem.game))).toEqual(
      [],
    );
    const players = pooled.map(({ problem }) => problem.player ?? -1);
    expect(players).toEqual(players.toSorted((one, other) => one - other));
    expect(players[0]).toBe(0);
    expect(pooled.filter(isGuided)).toHaveLength(Math.ceil(pool.singleTurn / 4));
  });

  it("poses each annotated test mistake in all four modes, with the annotation's move", async () => {
    const { students, report } = await importText(PGN, { studentNames: ["student01"] });
    const records = await recordsOf(students[0].test);
    const guided = records.filter(isGuided);
    expect(guided.length).toBeGreaterThan(0);
    expect(new Set(records.map(({ id }) => id)).size).toBe(records.length);
    for (const { problem, wrongAnswer, correction } of guided) {
      const [wrong, better] = [wrongAnswer, correction].map((move) => new Chess(problem.fen).move(move).san);
      expect(GAMES[problem.game]).toContain(`${wrong} { Mistake. ${better} was best. }`);
      expect(new Set(guided.filter((other) => other.problem.fen === problem.fen).map(({ mode }) => mode)).size).toBe(4);
    }
    expect(report.guidanceSources).toEqual(["annotations"]);
  });

  it("gives the same hash for the same seed, and another for another", async () => {
    const hashes = await Promise.all([1, 1, 2].map(async (seed) => (await importText(PGN, { seed })).contentHash));
    expect(hashes[1]).toBe(hashes[0]);
    expect(hashes[2]).not.toBe(hashes[0]);
  });

  it.each([12, 2])("makes one student of one person's export of %i games, and pools the opponents", async (count) => {
    const { students, pool, report } = await importText(gamesOf("student03").slice(0, count).join(""));
    expect(students.map(({ name }) => name)).toEqual(["student03"]);
    expect(students[0].train.singleTurn).toBeGreaterThanOrEqual(report.trainRecords);
    expect(students[0].test.singleTurn).toBeGreaterThanOrEqual(report.testRecords);
    expect(Math.min(pool.singleTurn, report.trainRecords, report.testRecords)).toBeGreaterThan(0);
    expect(report.notes.join()).toContain("fitted to the data");
  });

  it("says how to get guided records when there are no annotations and no engine", async () => {
    const { pool, report } = await importText(withoutComments(PGN));
    expect([pool.guided, report.guidanceSources]).toEqual([0, []]);
    expect(report.notes.join()).toContain("install Stockfish");
    expect(report.notes.join()).not.toMatch(/student0|games\.pgn/);
  });

  it.each([
    [PGN, { studentNames: ["nobody"] }, 'No player is named "nobody". The most moves are by student0'],
    [PGN, { studentNames: ["student01"], trainRecords: 900 }, /student01 \(\d+ moves in 12 games\) has too few moves/],
    [PGN, { studentCount: 4, trainRecords: 100 }, "Only 3 of the players can give"],
    [GAMES[0], {}, "No player has what a student needs"],
    ["1. e4 e5 *", {}, "The games name no players"],
    [
      gamesOf("student01")
        .join("")
        .replace(/pool\d+/g, "rival"),
      { studentCount: 2 },
      "No moves are left for the pool",
    ],
  ])("refuses a cohort that the games cannot supply (%#)", async (text, options, message) => {
    await expect(importText(text, options)).rejects.toThrow(message);
  });

  it("fills a capped pool with the players who have a history", async () => {
    const collection = await readGames([{ name: "games.pgn", open: () => Readable.from(Buffer.from(PGN)) }]);
    const pool = choosePool(collection, [], 1, 600);
    const studentSides = [1, 2, 3].flatMap((number) => collection.players.get(`student0${number}`)?.sides);
    expect(moveCount(pool.flat())).toBeLessThanOrEqual(600);
    expect(moveCount(pool.flat())).toBeGreaterThan(570);
    expect(pool.flat().every((side) => studentSides.includes(side))).toBe(true);
  });
});

describe("a broken engine", () => {
  const program = engineScripts();
  const cheat = `while read line; do case $line in uci) echo uciok;; isready) echo readyok;;
    *searchmoves*) echo "info score cp -900"; echo "bestmove a1a1";;
    go*) echo "info score cp 900"; echo "bestmove a1a1";; esac; done`;
  it.each([
    ["/no/such/engine", "could not be started"],
    [program("quitter", "exit 1"), "stopped"],
    [program("cheat", cheat), 'suggested the illegal move "a1a1"'],
  ])("fails the import with the cause and the remedy (%#)", async (path, cause) => {
    vi.stubEnv("STUDENTSIM_ENGINE", path);
    await expect(importText(withoutComments(PGN))).rejects.toThrow(new RegExp(`${cause}.*Set STUDENTSIM_ENGINE`));
  });

  it("is given up on when it stays silent", async () => {
    const engine = new UciEngine(program("mute", "while read line; do :; done"), 50);
    await expect(engine.start()).rejects.toThrow("did not answer within");
  });
});

describeWith("Stockfish", "importing with an engine", (stockfish) => {
  it("finds the mate that a student missed, the same way every time", async () => {
    vi.stubEnv("STUDENTSIM_ENGINE", stockfish);
    const movetext = "1. e4 e5 2. Bc4 Nc6 3. a3 a6 4. Qh5 Nf6 5. Qd1 Nxe4 *";
    const pgn = [1, 2]
      .map((day) => `[White "Ann"] [Black "rival${day}"] [Date "2024.01.0${day}"]\n${movetext}\n`)
      .join("");
    const [first, second] = [await importText(pgn), await importText(pgn)];
    const guided = (await recordsOf(first.students[0].test)).filter(isGuided);
    expect(guided.map(({ wrongAnswer, correction }) => `${wrongAnswer} ${correction}`)).toEqual(
      Array(4).fill("h5d1 h5f7"),
    );
    expect(first.report.guidanceSources).toEqual([expect.stringContaining("Stockfish")]);
    expect(second.contentHash).toBe(first.contentHash);
  });
});
