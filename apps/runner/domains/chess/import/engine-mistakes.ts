/** Finds mistakes with an engine, in games that nobody annotated, within a fixed number of positions. */
import { parseFen, START_FEN } from "../../../../../core/chess/fen.ts";
import { type Move, NO_MOVE, toUci } from "../../../../../core/chess/move.ts";
import { parseUci } from "../../../../../core/chess/notation.ts";
import { quote } from "../../../../../core/input-error.ts";
import { Random } from "../../../../../core/random.ts";
import { UciEngine } from "../uci-engine.ts";
import { ownPlies, type Side } from "./collection.ts";
import type { RecordSet, SetKind } from "./record-set.ts";

export const POSITION_BUDGET = 14_000;
/** The kinds of set in the order served, and their parts of the budget. What one leaves unspent passes to the next. */
const PARTS: [SetKind, number][] = [
  ["test", 3],
  ["train", 1],
  ["pool", 3],
];
/** A quick search screens every move, and a deeper one confirms the few that it doubts. */
const [SCREENING_DEPTH, CONFIRMING_DEPTH] = [7, 9];
/** On a scale of -1 to 1. Lichess calls a loss of this much a mistake. */
const LEAST_LOSS_OF_CHANCES = 0.2;
/** A shallow search misjudges openings, and few mistakes are made there. */
const FIRST_PLY = 8;
/** An engine's verdicts depend on what it searched before, so these do not follow the machine. */
const [ENGINES, ROUND_POSITIONS] = [4, 500];

interface Position {
  set: RecordSet;
  side: Side;
  ply: number;
}

export interface EngineWork {
  engineName: string;
  mistakes: number;
  /** Whether some set was left short, with games still unanalysed. */
  ranOut: boolean;
}

/** Adds mistakes to the sets that want more. Undefined, with no engine started, if none has a game to analyse. */
export async function addEngineMistakes(
  enginePath: string,
  sets: RecordSet[],
  seed: number,
  progress: (fraction: number) => Promise<void>,
): Promise<EngineWork | undefined> {
  const unanalysed = (set: RecordSet): Side[] => set.sides.filter(({ game }) => !game.betterMoves);
  const wanting = sets.filter((set) => set.wantsMistakes && unanalysed(set).length > 0);
  if (wanting.length === 0) return undefined;

  const random = new Random(seed, "engine");
  const engines = Array.from({ length: ENGINES }, () => new UciEngine(enginePath));
  try {
    await Promise.all(engines.map((engine) => engine.start()));
    const work: EngineWork = { engineName: engines[0].name, mistakes: 0, ranOut: false };
    let spent = 0;
    const parts = PARTS.filter(([kind]) => wanting.some((set) => set.kind === kind));
    let partsLeft = parts.reduce((sum, [, part]) => sum + part, 0);
    for (const [kind, part] of parts) {
      const limit = spent + (part / partsLeft) * (POSITION_BUDGET - spent);
      partsLeft -= part;
      const positions = inTurns(
        wanting.filter((set) => set.kind === kind).map((set) => positionsOf(set, random.shuffle(unanalysed(set)))),
      );
      let next = positions.next();
      while (!next.done && spent < limit) {
        const round: Position[] = [];
        for (; !next.done && spent < limit && round.length < ROUND_POSITIONS; next = positions.next(), spent++) {
          round.push(next.value);
        }
        const verdicts = await judgeAll(engines, round);
        for (const [index, { set, side, ply }] of round.entries()) set.judge(side, ply, verdicts[index]);
        work.mistakes += verdicts.filter((better) => better !== NO_MOVE).length;
        await progress(spent / POSITION_BUDGET);
      }
      work.ranOut ||= !next.done;
    }
    return work;
  } finally {
    for (const engine of engines) engine.stop();
  }
}

/** For as long as the set wants mistakes. */
function* positionsOf(set: RecordSet, sides: Side[]): Generator<Position, undefined> {
  for (const side of sides) {
    for (const ply of ownPlies(side)) if (ply >= FIRST_PLY && set.wantsMistakes) yield { set, side, ply };
  }
}

/** The sets take turns, so that each student gets an equal part. */
function* inTurns(queue: Generator<Position, undefined>[]): Generator<Position, undefined> {
  for (let turn = queue.shift(); turn; turn = queue.shift()) {
    const { done, value } = turn.next();
    if (done) continue;
    yield value;
    queue.push(turn);
  }
}

async function judgeAll(engines: UciEngine[], round: Position[]): Promise<Move[]> {
  const verdicts: Move[] = [];
  const share = async (engine: UciEngine, first: number): Promise<void> => {
    for (let at = first; at < round.length; at += engines.length) verdicts[at] = await judge(engine, round[at]);
  };
  await Promise.all(engines.map(share));
  return verdicts;
}

/** A better move, or `NO_MOVE`. */
async function judge(engine: UciEngine, { side, ply }: Position): Promise<Move> {
  const earlier = side.game.moves.subarray(0, ply);
  const [history, played] = [Array.from(earlier, toUci), toUci(side.game.moves[ply])];
  const suggestion =
    (await betterThan(engine, history, played, SCREENING_DEPTH)) &&
    (await betterThan(engine, history, played, CONFIRMING_DEPTH));
  if (suggestion === undefined) return NO_MOVE;

  const board = parseFen(START_FEN);
  for (const move of earlier) board.make(move);
  const better = parseUci(board, suggestion);
  if (better === NO_MOVE) throw engine.failure(`suggested the illegal move ${quote(suggestion)}`);
  return better;
}

async function betterThan(
  engine: UciEngine,
  history: string[],
  played: string,
  depth: number,
): Promise<string | undefined> {
  const best = await engine.search(history, depth);
  if (best.move === played) return undefined;
  const actual = await engine.search(history, depth, played);
  const loss = winningChances(best.centipawns) - winningChances(actual.centipawns);
  return loss >= LEAST_LOSS_OF_CHANCES ? best.move : undefined;
}

/** From -1 to 1, on the curve that Lichess fitted to its games: a pawn matters less in a game already decided. */
function winningChances(centipawns: number): number {
  return 2 / (1 + Math.exp(-0.00368208 * centipawns)) - 1;
}
