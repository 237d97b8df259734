import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { parseFen } from "../../../../core/chess/fen.ts";
import { quickScores } from "../../../../core/chess/quick-search.ts";
import type { ChessRecord } from "../../../../core/domains/chess/problem.ts";
import type { EpisodeSet, ScorePositionsInput } from "../../../../core/jobs/tutoring.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import type { EpisodeSettings } from "../../../../core/tutoring/recipe.ts";
import { engineScripts } from "../../../../test/support/engine-scripts.ts";
import { MemoryContext } from "../../../../test/support/memory-context.ts";
import { MemoryScoreCache } from "../../../../test/support/memory-score-cache.ts";
import { describeWith } from "../../../../test/support/prerequisites.ts";
import { readJsonLines, writeJsonLines } from "../../json-lines.ts";
import { candidatesIn } from "./candidates.ts";
import { PositionScorer } from "./position-scorer.ts";
import { scorePositions } from "./score-positions.ts";
import { startBuiltInSearch, startEngine } from "./searchers.ts";

const withPawn = (file: number, pawn: string): string => `${file || ""}${pawn}${7 - file || ""}`;
/** Endgames, which are quick to search. The rook could take the queen, and steps up to it instead. */
const MISTAKES = Array.from({ length: 60 }, (_, game): Episode => {
  const fen = `k7/${withPawn(game % 8, "p")}/${withPawn(game >> 3, "p")}/8/3q4/8/7P/3R3K w - - 0 40`;
  const problem = { fen, ply: 78, lastMoves: [], rating: null, game };
  return { id: String(game), problem, wrongMove: "d1d2", centipawns: {}, studentId: null };
});
const [POOL, TESTS] = [MISTAKES.slice(0, 44), [MISTAKES.slice(44, 52), MISTAKES.slice(52)]];
const program = engineScripts();
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const harmless = (episode: Episode): Episode => ({ ...episode, wrongMove: "d1d4" });
const boardOf = ({ problem }: Episode): string => problem.fen.replace(/ \S+ \S+ \d+ \d+$/, "");

function recordsOf(mistakes: Episode[]): ChessRecord[] {
  return mistakes.flatMap(({ id, problem, wrongMove }): ChessRecord[] => {
    const lesson = { id, problem, wrongAnswer: wrongMove, guidance: "", statesAnswer: false, correction: "" };
    const guided = ["socratic", "strategic"].map((mode) => ({ kind: "guided" as const, mode, ...lesson }));
    return [{ kind: "single", id, problem, answer: wrongMove }, ...guided];
  });
}

interface Trial extends Partial<EpisodeSettings> {
  pool?: Episode[];
  tests?: Episode[][];
  isSynthetic?: boolean;
}

async function score(
  { pool = POOL, tests = TESTS, isSynthetic = true, ...settings }: Trial,
  context = new MemoryContext(),
): Promise<{ set: EpisodeSet; files: Record<"train" | "validation" | "heldOut", Episode[]> }> {
  const store = async (mistakes: Episode[]): Promise<ScorePositionsInput["pool"]> =>
    (await writeJsonLines(context, recordsOf(mistakes))).file;
  const students = await Promise.all(tests.map(async (test, index) => ({ id: `s${index}`, test: await store(test) })));
  const usual = { trainPositions: 21, heldOutPositions: 6, leastLoss: 100, engineDepth: 2 };
  const input = { pool: await store(pool), students, isSynthetic, settings: { ...usual, ...settings } };
  const set = await scorePositions(input, context);
  const [train, validation, heldOut] = await Promise.all(
    [set.train, set.validation, set.heldOut].map(({ file }) => readJsonLines<Episode>(context, file)),
  );
  return { set, files: { train, validation, heldOut } };
}

describe("choosing episodes", () => {
  it("meets the counts with real mistakes alone, in equal parts as far as each student's go", async () => {
    const tests = [
      MISTAKES.slice(40, 50).map((mistake, index) => (index % 2 ? harmless(mistake) : mistake)),
      MISTAKES.slice(50, 51),
      MISTAKES.slice(51),
    ];
    const pool = [...MISTAKES.slice(0, 25), ...MISTAKES.slice(25, 40).map(harmless)];
    const { set, files } = await score({ pool, tests, heldOutPositions: 8 });
    expect([set.train.count, set.validation.count, set.notes]).toEqual([19, 2, []]);
    expect(files.heldOut.map(({ studentId }) => studentId).join(" ")).toBe("s0 s1 s2 s0 s2 s0 s2 s0");
    for (const { problem, wrongMove, centipawns } of Object.values(files).flat()) {
      expect(centipawns).toEqual(quickScores(parseFen(problem.fen)));
      expect(Math.max(...Object.values(centipawns)) - centipawns[wrongMove]).toBeGreaterThanOrEqual(100);
    }
  });

  it("uses no position twice, and trains on none that any student was tested on", async () => {
    const context = new MemoryContext();
    const repeated = fc
      .tuple(fc.constantFrom(...MISTAKES.slice(0, 12)), fc.integer({ min: 1, max: 90 }))
      .map(([mistake, moveNumber]) => {
        const fen = mistake.problem.fen.replace(/\d+$/, String(moveNumber));
        return { ...mistake, problem: { ...mistake.problem, fen } };
      });
    const test = fc.array(repeated, { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.array(repeated), fc.array(test, { minLength: 1, maxLength: 3 }), async (shared, tests) => {
        const pool = [...shared, ...MISTAKES.slice(12, 14)];
        const { files } = await score({ pool, tests, heldOutPositions: 2 }, context);
        const all = Object.values(files).flat().map(boardOf);
        expect(new Set(all).size).toBe(all.length);
        const tested = tests.flat().map(boardOf);
        const untested = new Set(pool.map(boardOf).filter((board) => !tested.includes(board)));
        expect(new Set([...files.train, ...files.validation].map(boardOf))).toEqual(untested);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("extends a smaller choice, whatever the order of the records, and searches only what is new", async () => {
    const context = new MemoryContext();
    const small = await score({}, context);
    const large = await score({ pool: [...POOL].reverse(), trainPositions: 41, heldOutPositions: 10 }, context);
    expect(small.set).toMatchObject({ searched: 27, cached: 0 });
    expect(large.set).toMatchObject({ searched: 24, cached: 27 });
    for (const name of ["train", "validation", "heldOut"] as const) {
      expect(large.files[name].slice(0, small.set[name].count)).toEqual(small.files[name]);
    }
  });

  it("reads a file in pages as it does whole", async () => {
    const context = new MemoryContext();
    const { file } = await writeJsonLines(context, recordsOf([...POOL, ...POOL.map(harmless)]));
    const [whole, paged]: unknown[][] = [[], []];
    for await (const candidate of candidatesIn(context, file, null)) whole.push(candidate);
    for await (const candidate of candidatesIn(context, file, null, 4)) paged.push(candidate);
    expect(whole).toHaveLength(POOL.length);
    expect(paged).toEqual(whole);
  });

  it("says when it found no engine, fell short or left a mistake out", async () => {
    vi.stubEnv("STUDENTSIM_ENGINE", "off");
    const illegal = [
      { ...POOL[0], wrongMove: "a1a1" },
      { ...POOL[1], problem: { ...POOL[1].problem, fen: "no position" } },
    ];
    const { set } = await score({ pool: [...illegal, harmless(POOL[2]), ...POOL.slice(3, 6)], isSynthetic: false });
    expect(set.scoredBy).toContain("built-in search");
    expect(set.notes).toEqual([
      expect.stringMatching(/^No chess engine was found.*Install Stockfish/),
      "Of 4 mistakes in the pool, 3 lost at least 100 centipawns. The recipe asks for up to 21.",
      expect.stringMatching(/illegal position or move: 2/),
    ]);
  });

  it.each<[Trial, RegExp]>([
    [{ pool: [] }, /no usable guided records in the pool.*Import games/],
    [{ tests: [[]] }, /no usable guided records in the students' test games/],
    [{ pool: [POOL[0], harmless(POOL[1])] }, /Of 2 mistakes in the pool, 1 lost.*Lower leastLoss/],
    [{ trainPositions: 1 }, /at least 2/],
  ])("refuses too little to train on (%#)", async (trial, message) => {
    await expect(score(trial)).rejects.toThrow(message);
  });
});

describe("the cache", () => {
  it("is written while a batch is still being scored", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const cache = new MemoryScoreCache();
    const saved: number[] = [];
    const scorer = await PositionScorer.open(cache, startBuiltInSearch, 1);
    await scorer.score(
      POOL.slice(0, 6).map(({ problem }) => problem.fen),
      async () => {
        saved.push(Object.keys(cache.scores).length);
        vi.advanceTimersByTime(1000);
      },
    );
    expect(saved).toEqual([0, 0, 3, 3, 5, 5]);
  });
});

describeWith("Stockfish", "scoring with an engine", (stockfish) => {
  it("gives the same scores with one process as with two in another order, and keeps depths apart", async () => {
    const fens = POOL.slice(0, 8).map(({ problem }) => problem.fen);
    const cache = new MemoryScoreCache();
    const scoresOf = async (list: string[], processes: number, depth: number, from = cache): Promise<number[][]> => {
      const scorer = await PositionScorer.open(from, () => startEngine(stockfish, depth), processes);
      return scorer.score(list, async () => {}).finally(() => scorer.close());
    };
    const inOrder = await scoresOf(fens, 1, 4);
    expect((await scoresOf([...fens].reverse(), 2, 4, new MemoryScoreCache())).reverse()).toEqual(inOrder);
    expect(await scoresOf(fens, 1, 1)).not.toEqual(inOrder);
  });

  it("keeps what an engine found before it died, and resumes from there", async () => {
    const context = new MemoryContext();
    const trial = { isSynthetic: false, trainPositions: 4, heldOutPositions: 12, leastLoss: 1 };
    // The engine's input closes before its second search.
    const once = 'while read line; do case $line in go*) [ "$went" ] && exit; went=1;; esac; echo "$line"; done';
    vi.stubEnv("STUDENTSIM_ENGINE", program("dying", `${once} | "${stockfish}"`));
    await expect(score(trial, context)).rejects.toThrow(/stopped.*Set STUDENTSIM_ENGINE/);
    const kept = Object.keys(context.engineScores.scores).length;
    expect(kept).toBeGreaterThan(0);

    vi.stubEnv("STUDENTSIM_ENGINE", stockfish);
    const resumed = await score(trial, context);
    expect(resumed.set).toMatchObject({ cached: kept, scoredBy: expect.stringMatching(/^Stockfish .* at depth 2$/) });
    expect(resumed.files).toEqual((await score(trial)).files);
  });
});
