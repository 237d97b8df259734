/** Turns games into the records of one file: the pool, or a student's train or test split. */

import { parseFen, START_FEN, toFen } from "../../../../../core/chess/fen.ts";
import { type Move, NO_MOVE, toUci } from "../../../../../core/chess/move.ts";
import { factsOf, type Split, writeGuidance } from "../../../../../core/domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES, type GuidanceMode } from "../../../../../core/domains/chess/guidance/wording.ts";
import type { ChessProblem, ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import { recentMoves, takenBy } from "../../../../../core/domains/chess/recent-moves.ts";
import type { Random } from "../../../../../core/random.ts";
import { moveCount, ownPlies, type Side } from "./collection.ts";
import { UNDATED } from "./written-game.ts";

export type SetKind = "pool" | Split;

interface Mistake {
  side: Side;
  ply: number;
  better: Move;
}

/** One guided record to four single-turn ones makes the 20% that training mixes in. */
const GUIDED_PER_SINGLE_TURN = 1 / 4;
const MAX_GUIDED_TRAINING_RECORDS = 120_000;
const MAX_TEST_MISTAKES = 100;

interface Lesson {
  better: Move;
  modes: GuidanceMode[];
}

export class RecordSet {
  readonly sides: Side[];
  readonly singleTurn: number;
  /** Those annotated in the games. An engine may add more. */
  readonly mistakes: Mistake[];
  private readonly guidedQuota: number;
  /** By ply, whether the engine found a mistake, for the moves that it looked at. */
  private readonly verdicts = new Map<Side, boolean[]>();

  /** `histories` has one list of sides per player. */
  constructor(
    readonly kind: SetKind,
    private readonly histories: Side[][],
    private readonly random: Random,
  ) {
    this.sides = histories.flat();
    this.singleTurn = moveCount(this.sides);
    this.mistakes = this.sides.flatMap(annotatedMistakes);
    this.guidedQuota =
      kind === "test"
        ? MAX_TEST_MISTAKES * GUIDANCE_MODES.length
        : Math.min(MAX_GUIDED_TRAINING_RECORDS, Math.ceil(this.singleTurn * GUIDED_PER_SINGLE_TURN));
  }

  get guided(): number {
    return Math.min(this.guidedQuota, this.mistakes.length * GUIDANCE_MODES.length);
  }

  get wantsMistakes(): boolean {
    return this.guided < this.guidedQuota;
  }

  /** Takes an engine's verdict on one move: a better one, or `NO_MOVE`. */
  judge(side: Side, ply: number, better: Move): void {
    if (better !== NO_MOVE) this.mistakes.push({ side, ply, better });
    const verdicts = this.verdicts.get(side) ?? [];
    verdicts[ply] = better !== NO_MOVE;
    this.verdicts.set(side, verdicts);
  }

  private erred(side: Side, ply: number): boolean | undefined {
    if (this.kind !== "test") return undefined;
    const { betterMoves } = side.game;
    return betterMoves ? betterMoves[ply] !== NO_MOVE : this.verdicts.get(side)?.[ply];
  }

  /** Player by player and game by game, with each guided record after the single-turn record of its position. */
  *records(): Generator<ChessRecord> {
    const lessons = this.planLessons();
    for (const [player, sides] of this.histories.entries()) {
      for (const side of sides) {
        yield* this.recordsOf(side, lessons.get(side), this.kind === "pool" ? player : undefined);
      }
    }
  }

  /**
   * A test mistake is posed in every mode, so that modes are compared on the same positions. Training takes as many
   * different mistakes as it can, and comes back to one in another mode only when it has run out.
   */
  private planLessons(): Map<Side, Map<number, Lesson>> {
    const modeCount = GUIDANCE_MODES.length;
    const used = this.random.shuffle([...this.mistakes]).slice(0, this.guided / (this.kind === "test" ? modeCount : 1));
    const lessons = new Map<Side, Map<number, Lesson>>();
    for (const [index, { side, ply, better }] of used.entries()) {
      const visits = Math.ceil((this.guided - index) / used.length);
      const modes = Array.from({ length: visits }, (_, visit) => GUIDANCE_MODES[(index + visit) % modeCount]);
      lessons.set(side, (lessons.get(side) ?? new Map<number, Lesson>()).set(ply, { better, modes }));
    }
    return lessons;
  }

  private *recordsOf(side: Side, lessons: Map<number, Lesson> | undefined, player?: number): Generator<ChessRecord> {
    const { game, colour, rating } = side;
    const { seconds } = game;
    // Only a student's own records are ever put in order.
    const time = this.kind === "pool" || game.time === UNDATED ? undefined : game.time;
    const board = parseFen(START_FEN);
    const answers = Array.from(game.moves, toUci);
    let captures = "";
    for (const [ply, move] of game.moves.entries()) {
      if (ply % 2 === colour) {
        const id = `${game.id}.${ply}`;
        const { lastMoves, taken } = recentMoves(answers, captures);
        const problem: ChessProblem = {
          fen: toFen(board),
          ply,
          lastMoves,
          taken,
          seconds,
          rating,
          game: game.id,
          player,
        };
        yield { kind: "single", id, problem, time, answer: answers[ply], erred: this.erred(side, ply) };

        const lesson = lessons?.get(ply);
        if (lesson) {
          const facts = factsOf(board, move, lesson.better);
          const common = { problem, time, wrongAnswer: answers[ply], correction: toUci(lesson.better) };
          for (const mode of lesson.modes) {
            const text = writeGuidance(facts, mode, this.kind === "test" ? "test" : "train", this.random);
            yield { kind: "guided", id: `${id}.${mode}`, ...common, mode, ...text };
          }
        }
      }
      captures += takenBy(board, move);
      board.make(move);
    }
  }
}

function annotatedMistakes(side: Side): Mistake[] {
  const { betterMoves } = side.game;
  if (!betterMoves) return [];
  return ownPlies(side)
    .filter((ply) => betterMoves[ply] !== NO_MOVE)
    .map((ply) => ({ side, ply, better: betterMoves[ply] }));
}
