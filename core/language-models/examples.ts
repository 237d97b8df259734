/** Chooses the records that a stage trains on, and writes them as chats. */
import { type ChatMessage, chatOf } from "../chat.ts";
import type { DomainRules } from "../domains/domain.ts";
import type { Random } from "../random.ts";
import { type LearnerRecord, targetOf } from "../records.ts";

interface Example {
  messages: ChatMessage[];
  answer: string;
}

export type Counts = Record<LearnerRecord<unknown>["kind"], number>;

const PROFILE_UPDATES = 10;

/** Regroups a pool's records by learner. One whose learner is not known stands alone. */
export async function* historiesIn<Problem>(
  rules: DomainRules<Problem>,
  pool: AsyncIterable<LearnerRecord<Problem>[]>,
): AsyncGenerator<LearnerRecord<Problem>[]> {
  let history: LearnerRecord<Problem>[] = [];
  for await (const records of pool) {
    for (const record of records) {
      const learner = rules.learnerOf(record.problem);
      if (history.length > 0 && (learner === undefined || learner !== rules.learnerOf(history[0].problem))) {
        yield history;
        history = [];
      }
      history.push(record);
    }
  }
  yield history;
}

/** The profile for each of a learner's training records. It is made of earlier ones only, so it never holds the answer. */
export function earlierProfiles<Problem>(
  rules: DomainRules<Problem>,
  history: LearnerRecord<Problem>[],
): (index: number) => string {
  const stride = Math.ceil(history.length / PROFILE_UPDATES);
  const profiles: string[] = [];
  return (index) => {
    const part = Math.floor(index / stride);
    profiles[part] ??= rules.profile(history.slice(0, part * stride));
    return profiles[part];
  };
}

/** As many of each kind as make the guided share. Single-turn records are never repeated, and guided ones are if need be. */
export function mixOf(available: Counts, most: number, guidedShare: number): Counts {
  if (available.guided === 0) return { single: Math.min(available.single, most), guided: 0 };
  if (available.single === 0) return { single: 0, guided: guidedShare > 0 ? Math.min(available.guided, most) : 0 };
  const total = Math.min(most, Math.round(available.single / (1 - guidedShare)));
  const single = Math.min(available.single, Math.round(total * (1 - guidedShare)));
  return { single, guided: total - single };
}

/** Draws a sample of known size from records that pass by once, a learner at a time. */
export class ExampleSampler<Problem> {
  private readonly unseen: Counts;
  /** What is still to be drawn, beyond the whole passes over a kind that is too scarce. */
  private readonly extra: Counts;
  private readonly passes: Counts;

  constructor(
    private readonly rules: DomainRules<Problem>,
    available: Counts,
    wanted: Counts,
    private readonly random: Random,
  ) {
    this.unseen = { ...available };
    this.passes = { single: 0, guided: Math.floor(wanted.guided / available.guided) };
    this.extra = { single: wanted.single, guided: wanted.guided % available.guided };
  }

  *draw(history: LearnerRecord<Problem>[]): Generator<Example> {
    const profileAt = earlierProfiles(this.rules, history);
    for (const [index, record] of history.entries()) {
      const { kind } = record;
      const isDrawn = this.random.below(this.unseen[kind]--) < this.extra[kind];
      if (isDrawn) this.extra[kind]--;
      for (let copies = this.passes[kind] + Number(isDrawn); copies > 0; copies--) {
        yield { messages: chatOf(this.rules, record, profileAt(index)), answer: targetOf(record) };
      }
    }
  }
}
