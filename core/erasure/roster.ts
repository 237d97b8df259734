/** Who a dataset's files held, and which records of its pool are whose. */
import type { LearnerRecord } from "../records.ts";

type AnyRecord = LearnerRecord<unknown>;

/** One line of a roster. It holds no name. */
export interface RosterEntry {
  personHash: string;
  /** What their records in the pool carry, if it has any. */
  poolNumber: number | null;
  /** Null where the pool does not say whose its records are. */
  poolAnswers: number | null;
}

interface Numbered {
  player?: number;
  learner?: number;
  game?: number;
}

export function poolNumberOf({ problem }: AnyRecord): number | undefined {
  const { player, learner } = problem as Numbered;
  return player ?? learner;
}

function likenessOf(record: AnyRecord): string {
  const problem = { ...(record.problem as Numbered), player: undefined, learner: undefined, game: undefined };
  return JSON.stringify([problem, record.kind === "single" ? record.answer : [record.wrongAnswer, record.correction]]);
}

/** Picks out one copy of each original, so that others who gave the same answer keep theirs. */
export function copiesOf(originals: Iterable<AnyRecord>): (record: AnyRecord) => boolean {
  const unmatched = new Map<string, number>();
  for (const original of originals) {
    const likeness = likenessOf(original);
    unmatched.set(likeness, (unmatched.get(likeness) ?? 0) + 1);
  }
  return (record) => {
    if (unmatched.size === 0) return false;
    const likeness = likenessOf(record);
    const left = unmatched.get(likeness);
    if (left) unmatched.set(likeness, left - 1);
    return Boolean(left);
  };
}

export const isUnattributed = (entries: RosterEntry[]): boolean =>
  entries.every(({ poolAnswers }) => poolAnswers === null);

export const mayBeInPool = (entries: RosterEntry[]): boolean =>
  isUnattributed(entries) || entries.some(({ poolNumber }) => poolNumber !== null);

/** Tells a person's records in a pool: by their number or, where the pool has none, as copies of their `train` records. */
export function ownerTest(entries: RosterEntry[], train: AnyRecord[]): (record: AnyRecord) => boolean {
  if (isUnattributed(entries)) return copiesOf(train);
  const numbers = new Set(entries.flatMap(({ poolNumber }) => poolNumber ?? []));
  return (record) => numbers.has(poolNumberOf(record) ?? Number.NaN);
}
