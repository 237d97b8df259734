/** What a student's earlier answers say about a question, as numbers. It is told each answer only after it was asked. */
import { countLeading } from "../collections.ts";
import { CIRCUMSTANCES, circumstanceOf, easeOf, type Tallies } from "./ease.ts";
import { effortIn, scaledPause } from "./pace.ts";

export interface Asked {
  item: number;
  skill: number;
  days: number;
}

/** An hour, a day, a week and a month, as in DAS3H (Choffin et al. 2019). */
const SPANS = [1 / 24, 1, 7, 30];
/** Each earlier surprise counts this much of the one after it. */
const FADINGS = [0.8, 0.97, 1];
const UNKNOWN_ITEM = -1;
const GROUPS = 3;
const PACE_TRAITS = 4;
const PACE_FADING = 0.8;

/** Keeps a logarithm of a count near the size of the other inputs. */
const scaled = (count: number): number => Math.log1p(count) / 2;

/** Some of a student's answers: all of them, those on one skill, or those to one item. */
class Practice {
  readonly days: number[] = [];
  /** How many of the first so many were right. */
  readonly rightOf = [0];
  /** Sums of right minus expected, and of that difference's variance. */
  readonly surprise = FADINGS.map(() => 0);
  readonly variance = FADINGS.map(() => 0);
  lastSurprise = 0;

  add(days: number, correct: number, expected: number): void {
    this.rightOf.push(this.rightOf[this.days.length] + correct);
    this.days.push(days);
    this.lastSurprise = correct - expected;
    for (const [index, fading] of FADINGS.entries()) {
      this.surprise[index] = fading * this.surprise[index] + this.lastSurprise;
      this.variance[index] = fading * this.variance[index] + expected * (1 - expected);
    }
  }
}

const UNPRACTISED = new Practice();

export const countWidth = (usesTimes: boolean): number => GROUPS * 2 * (1 + (usesTimes ? SPANS.length : 0));
export const traitWidth = (usesTimes: boolean): number =>
  3 + CIRCUMSTANCES + (usesTimes ? PACE_TRAITS : 0) + GROUPS * (FADINGS.length + 1 + Number(usesTimes));

export class Recollection {
  private readonly all = new Practice();
  private readonly bySkill = new Map<number, Practice>();
  private readonly byItem = new Map<number, Practice>();
  private readonly spans: number[];
  private lastEffort = 0;
  private usualEffort = 0;

  constructor(
    private readonly tallies: Tallies,
    private readonly usesTimes: boolean,
  ) {
    this.spans = usesTimes ? [Infinity, ...SPANS] : [Infinity];
  }

  add(asked: Asked, correct: number): void {
    if (!this.bySkill.has(asked.skill)) this.bySkill.set(asked.skill, new Practice());
    if (!this.byItem.has(asked.item)) this.byItem.set(asked.item, new Practice());
    const expected = easeOf(this.tallies, asked.item, asked.skill);
    this.lastEffort = this.effortOn(asked);
    this.usualEffort += (1 - PACE_FADING) * (this.lastEffort - this.usualEffort);
    for (const practice of this.bearingOn(asked)) practice.add(asked.days, correct, expected);
  }

  /** Successes and failures in each group and span. */
  writeCounts(asked: Asked, into: Float32Array, start: number): void {
    let at = start;
    for (const practice of this.bearingOn(asked)) {
      const { length } = practice.days;
      for (const span of this.spans) {
        const first = countLeading(practice.days, (days) => days < asked.days - span);
        const right = practice.rightOf[length] - practice.rightOf[first];
        into[at++] = scaled(right);
        into[at++] = scaled(length - first - right);
      }
    }
  }

  /** What is known of the item. Then for each group: ability, the last surprise and the time since. Then the pace. */
  writeTraits(asked: Asked, into: Float32Array, start: number): void {
    let at = start;
    into[at++] = logit(easeOf(this.tallies, asked.item, asked.skill));
    into[at++] = scaled(this.tallies.item.answers[asked.item] ?? 0);
    into[at++] = logit(easeOf(this.tallies, UNKNOWN_ITEM, asked.skill));
    for (let index = 0; index < CIRCUMSTANCES; index++) into[at++] = circumstanceOf(this.tallies, asked.item, index);
    for (const { surprise, variance, lastSurprise, days } of this.bearingOn(asked)) {
      // One Newton step toward a Rasch ability, from a standard normal prior.
      for (let index = 0; index < FADINGS.length; index++) into[at++] = surprise[index] / (1 + variance[index]);
      into[at++] = lastSurprise;
      if (this.usesTimes) into[at++] = scaledPause(asked.days - (days.at(-1) ?? asked.days));
    }
    if (!this.usesTimes) return;
    into.set(
      [this.effortOn(asked), this.lastEffort, this.usualEffort, Number(asked.days === this.all.days.at(-1))],
      at,
    );
  }

  private effortOn({ days }: Asked): number {
    return effortIn(days - (this.all.days.at(-1) ?? days));
  }

  private bearingOn({ item, skill }: Asked): Practice[] {
    return [this.all, this.bySkill.get(skill) ?? UNPRACTISED, this.byItem.get(item) ?? UNPRACTISED];
  }
}

export const logit = (chance: number): number => Math.log(chance / (1 - chance));
