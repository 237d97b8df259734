/** Whether anything that is trained on, or shown to a simulator, gives a test record away. */
import type { DomainRules } from "./domains/domain.ts";
import type { LearnerRecord } from "./records.ts";

const CAUSES = {
  "test in train": "test records are also among the training records",
  "test in pool": "test records are also in the pool",
  "test before train": "test records are older than a training record of the same student",
  "test in profile": "test records are quoted in a training prompt, or in their own",
  "earlier test in profile": "test records are quoted in the prompts of later ones",
};

interface Leak {
  kind: keyof typeof CAUSES;
  count: number;
  /** Names the student by number, so that viewers can be shown it. */
  example: string;
}

/** A history that runs on through the test records shows a simulator only what a live tutor would have seen by then. */
export const inflatesScores = ({ kind }: Leak): boolean => kind !== "earlier test in profile";
export const describeLeak = ({ kind, count, example }: Leak): string => `${count} ${CAUSES[kind]}, such as ${example}.`;

/** Enough of a text to tell it from others, and less than a profile quotes. */
const QUOTE_CHARACTERS = 60;
const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Give it every student's test records, then their training records, then the pool. */
export class LeakageCheck<Problem> {
  private readonly places = new Map<string, string>();
  private readonly found = new Map<Leak["kind"], Set<string>>();

  constructor(private readonly rules: DomainRules<Problem>) {}

  get leaks(): Leak[] {
    return [...this.found].map(([kind, places]) => ({ kind, count: places.size, example: [...places][0] }));
  }

  addTest(student: number, record: LearnerRecord<Problem>): void {
    this.places.set(this.rules.identity(record), placeOf(student, record));
  }

  checkTrain(student: number, train: LearnerRecord<Problem>[], test: LearnerRecord<Problem>[]): void {
    for (const record of train) this.note("test in train", this.places.get(this.rules.identity(record)));
    const latest = train.reduce((time, record) => Math.max(time, record.time ?? time), -Infinity);
    for (const record of test) {
      if ((record.time ?? latest) < latest) this.note("test before train", placeOf(student, record));
    }
    this.checkProfiles(student, train, test);
  }

  checkPool(record: LearnerRecord<Problem>): void {
    this.note("test in pool", this.places.get(this.rules.identity(record)));
  }

  /** Our own profiles are made from training records alone, so only prompts that came from elsewhere need this. */
  private checkProfiles(student: number, train: LearnerRecord<Problem>[], test: LearnerRecord<Problem>[]): void {
    const { quotable } = this.rules;
    if (!quotable || !test.some(({ prompt }) => prompt)) return;
    const quoteOf = (record: LearnerRecord<Problem>): string =>
      squeezed(quotable(record) ?? "").slice(0, QUOTE_CHARACTERS);
    const known = new Set(train.map(quoteOf));
    const trainPrompts = squeezed(train.map(({ prompt }) => prompt ?? "").join("\n"));
    const testPrompts = test.map((record) => ({ quote: quoteOf(record), prompt: squeezed(record.prompt ?? "") }));
    for (const [index, record] of test.entries()) {
      const { quote, prompt } = testPrompts[index];
      if (record.kind !== "single" || quote.length < QUOTE_CHARACTERS || known.has(quote)) continue;
      const isOwnAnswerShown = squeezed(record.answer).startsWith(quote) && prompt.includes(quote);
      if (isOwnAnswerShown || trainPrompts.includes(quote)) this.note("test in profile", placeOf(student, record));
      else if (testPrompts.some((other) => other.quote !== quote && other.prompt.includes(quote))) {
        this.note("earlier test in profile", placeOf(student, record));
      }
    }
  }

  private note(kind: Leak["kind"], place: string | undefined): void {
    if (place) this.found.set(kind, (this.found.get(kind) ?? new Set<string>()).add(place));
  }
}

const placeOf = (student: number, { id }: LearnerRecord<unknown>): string => `record ${id} of student ${student + 1}`;
