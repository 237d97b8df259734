/** What was played before in like situations: by the whole pool, or by one student. */
import { type Move, moveOf } from "../../../chess/move.ts";
import { parseSquare } from "../../../chess/squares.ts";
import { combine, hashText } from "../../../network/hashing.ts";
import type { SingleTurnRecord } from "../../../records.ts";
import type { ChessProblem } from "../problem.ts";

/** One way in which situations are alike: they have the same key. */
export interface Cue {
  untilPly: number;
  keyOf(problem: ChessProblem): number;
}

function positionKey({ fen }: ChessProblem): number {
  return hashText(fen, fen.indexOf(" ") + 2);
}

/** `pawns` has the letters of the sides whose pawns count. */
function pawnKey({ fen, ply }: ChessProblem, pawns: string): number {
  let key = ply % 2;
  for (let index = 0, square = 0; fen[index] !== " "; index++) {
    const letter = fen[index];
    if (letter === pawns[0] || letter === pawns[1]) key = combine(key, 2 * square + Number(letter === "p"));
    square += letter > "8" ? 1 : Number(letter) || 0;
  }
  return key;
}

export const POOL_CUES: readonly Cue[] = [
  { untilPly: 24, keyOf: positionKey },
  { untilPly: 30, keyOf: (problem) => pawnKey(problem, "Pp") },
  { untilPly: 50, keyOf: ({ lastMoves }) => hashText(lastMoves.slice(-2).join("")) },
];

const OPENING_PLIES = 24;

/** A student soon leaves the positions that they have had before, but keeps to their set-ups and move orders. */
export const STUDENT_CUES: readonly Cue[] = [
  { untilPly: OPENING_PLIES, keyOf: positionKey },
  { untilPly: 50, keyOf: ({ ply }) => (ply % 2) + (ply < OPENING_PLIES ? 0 : 2) },
  { untilPly: 50, keyOf: ({ ply, lastMoves }) => combine(hashText(lastMoves.at(-2) ?? ""), ply % 2) },
  { untilPly: 50, keyOf: ({ ply, lastMoves }) => combine(hashText(lastMoves.at(-1) ?? ""), ply % 2) },
  { untilPly: 30, keyOf: (problem) => pawnKey(problem, "Pp"[problem.ply % 2]) },
];

/** More entries under one key would slow a look-up and hardly change the shares. */
const MAX_ENTRIES_PER_KEY = 600;
const ORIGIN_AND_DESTINATION = 0xfff;
const tally = new Uint16Array(ORIGIN_AND_DESTINATION + 1);

/** A UCI move's origin and destination, read without a board. */
export function squaresOf(uci: string): Move {
  return moveOf(parseSquare(uci), parseSquare(uci, 2));
}

export class Book {
  /** Entries are sorted by key. `games` is needed only while training, and is not saved. */
  constructor(
    private readonly cues: readonly Cue[],
    readonly keys: Int32Array = new Int32Array(),
    readonly moves: Uint16Array = new Uint16Array(),
    private readonly games?: Int32Array,
  ) {}

  static of(cues: readonly Cue[], records: readonly SingleTurnRecord<ChessProblem>[]): Book {
    // With the record's index as the low half and the key as the high one, the native sort orders the entries.
    const halves = new Int32Array(2 * cues.length * records.length);
    let count = 0;
    for (const [index, { problem }] of records.entries()) {
      for (let cue = 0; cue < cues.length; cue++) {
        if (problem.ply >= cues[cue].untilPly) continue;
        halves[2 * count] = index;
        halves[2 * count++ + 1] = keyUnder(cues, cue, problem);
      }
    }
    new BigInt64Array(halves.buffer, 0, count).sort();

    const kept: number[] = [];
    for (let start = 0, end = 0; start < count; start = end) {
      while (end < count && halves[2 * end + 1] === halves[2 * start + 1]) end++;
      const stride = Math.max(1, (end - start) / MAX_ENTRIES_PER_KEY);
      for (let entry = start + stride / 2; entry < end; entry += stride) kept.push(2 * Math.floor(entry));
    }
    const [keys, moves, games] = [
      new Int32Array(kept.length),
      new Uint16Array(kept.length),
      new Int32Array(kept.length),
    ];
    for (const [entry, at] of kept.entries()) {
      const { problem, answer } = records[halves[at]];
      keys[entry] = halves[at + 1];
      moves[entry] = squaresOf(answer);
      games[entry] = problem.game;
    }
    return new Book(cues, keys, moves, games);
  }

  /**
   * For each cue, how often each of `legal` was played. The problem's own game is left out: in training it would give
   * the answer away.
   */
  count(problem: ChessProblem, legal: readonly Move[]): number[][] {
    const { keys, moves, games } = this;
    return this.cues.map(({ untilPly }, cue) => {
      if (problem.ply >= untilPly) return legal.map(() => 0);
      const key = keyUnder(this.cues, cue, problem);
      for (const move of legal) tally[move & ORIGIN_AND_DESTINATION] = 0;
      for (let entry = this.firstEntry(key); entry < keys.length && keys[entry] === key; entry++) {
        if (games?.[entry] !== problem.game) tally[moves[entry]]++;
      }
      return legal.map((move) => tally[move & ORIGIN_AND_DESTINATION]);
    });
  }

  private firstEntry(key: number): number {
    let [low, high] = [0, this.keys.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function keyUnder(cues: readonly Cue[], cue: number, problem: ChessProblem): number {
  return combine(combine(1, cue), cues[cue].keyOf(problem));
}

export const NO_HISTORY = new Book(STUDENT_CUES);
