/**
 * Counts drawn from the answer book. All are plain sums, so that one answer can be taken out of them again:
 * a training example must not be told its own target.
 */
import { LETTERS } from "../problem.ts";
import type { AnswerBook, Entry, History } from "./answer-book.ts";

/** A question's commonest answers are counted one by one. The rest share the last slot, which is never read. */
export const SLOTS = 8;
export const RARE = SLOTS - 1;
export const ABILITY_BANDS = 12;
const ABILITY_RANGE = 0.45;
/** As if every learner had also given this many average answers. */
const PRIOR_ANSWERS = 8;
const NEIGHBOURS = 40;
/** Neighbours are found from this many of a question's learners, which bounds the work. */
const LEARNERS_SAMPLED = 300;

interface Tally {
  /** The histories that have the question. */
  learners: History[];
  /** By choice. */
  slots: number[];
  /** The choice that counts as right: the key, or else the commonest. */
  right: number;
  /** The share that is right, pulled towards a half. */
  ease: number;
  letterShares: number[];
}

/** A question that tends to be answered by the same learners, such as one of the same quiz. */
interface Neighbour {
  item: number;
  /** Learners of both over learners of either. */
  overlap: number;
  /** Learners by their slot there, then by their slot here. */
  pairs: Uint32Array;
}

interface Surroundings {
  /** Learners by ability band, then by slot. */
  bands: Uint32Array;
  neighbours: Neighbour[];
}

/** Sums over some of a learner's answers. */
export class Standing {
  answers = 0;
  right = 0;
  /** How many more are right than the pool would get. */
  surplus = 0;

  add(isRight: boolean, ease: number, weight = 1): void {
    this.answers += weight;
    this.right += weight * Number(isRight);
    this.surplus += weight * (Number(isRight) - ease);
  }
}

interface Profile {
  overall: Standing;
  bySkill: Map<string, Standing>;
  /** How much oftener than the pool each letter was pressed. */
  letterSurplus: number[];
}

export const abilityOf = ({ surplus, answers }: Standing): number => surplus / (answers + PRIOR_ANSWERS);

export const bandOf = (ability: number): number =>
  Math.min(ABILITY_BANDS - 1, Math.max(0, ((ability / ABILITY_RANGE + 1) / 2) * (ABILITY_BANDS - 1)));

export class Evidence {
  readonly tallies: Tally[];
  private readonly profiles = new WeakMap<History, Profile>();
  private readonly surroundings = new Map<number, Surroundings>();
  private readonly shared: Uint32Array;

  constructor(readonly book: AnswerBook) {
    const learners = book.items.map((): History[] => []);
    for (const history of book.learners.values()) for (const item of history.keys()) learners[item].push(history);
    this.tallies = learners.map((histories, item) => this.tallyOf(item, histories));
    this.shared = new Uint32Array(book.items.length);
  }

  slotOf({ item, choice }: Pick<Entry, "item" | "choice">): number {
    return this.tallies[item].slots[choice] ?? RARE;
  }

  count(standing: Standing, entry: Entry, weight = 1): void {
    const { right, ease } = this.tallies[entry.item];
    standing.add(entry.choice === right, ease, weight);
  }

  /** A copy that does not count `entry`. */
  without(standing: Standing | undefined, entry: Entry | undefined): Standing {
    const rest = Object.assign(new Standing(), standing);
    if (standing && entry) this.count(rest, entry, -1);
    return rest;
  }

  letterSurplus({ item, letter }: Entry, of: number): number {
    return letter < 0 ? 0 : Number(letter === of) - this.tallies[item].letterShares[of];
  }

  /** Where a learner of the book is counted in `bands`. Their answer to the item itself plays no part. */
  bandFor(history: History, item: number): number {
    return Math.round(bandOf(abilityOf(this.without(this.profileOf(history).overall, history.get(item)))));
  }

  profileOf(history: History): Profile {
    const known = this.profiles.get(history);
    if (known) return known;
    const profile: Profile = {
      overall: new Standing(),
      bySkill: new Map(),
      letterSurplus: Array.from(LETTERS, () => 0),
    };
    for (const entry of history.values()) {
      this.count(profile.overall, entry);
      for (const skill of this.book.items[entry.item].skills) {
        const standing = profile.bySkill.get(skill) ?? new Standing();
        this.count(standing, entry);
        profile.bySkill.set(skill, standing);
      }
      for (const letter of profile.letterSurplus.keys())
        profile.letterSurplus[letter] += this.letterSurplus(entry, letter);
    }
    this.profiles.set(history, profile);
    return profile;
  }

  around(item: number): Surroundings {
    const known = this.surroundings.get(item);
    if (known) return known;
    const found = { bands: new Uint32Array(ABILITY_BANDS * SLOTS), neighbours: this.neighboursOf(item) };
    for (const history of this.tallies[item].learners) {
      const slot = this.slotOf(history.get(item) as Entry);
      found.bands[this.bandFor(history, item) * SLOTS + slot]++;
      for (const neighbour of found.neighbours) {
        const there = history.get(neighbour.item);
        if (there) neighbour.pairs[this.slotOf(there) * SLOTS + slot]++;
      }
    }
    this.surroundings.set(item, found);
    return found;
  }

  private tallyOf(item: number, learners: History[]): Tally {
    const { choices, key } = this.book.items[item];
    const counts = choices.map(() => 0);
    const letterShares = Array.from(LETTERS, () => 0);
    for (const history of learners) {
      const { choice, letter } = history.get(item) as Entry;
      counts[choice]++;
      if (letter >= 0) letterShares[letter] += 1 / learners.length;
    }
    const commonestFirst = [...counts.keys()].sort((one, other) => counts[other] - counts[one]);
    const slots = choices.map(() => RARE);
    for (const [slot, choice] of commonestFirst.slice(0, RARE).entries()) slots[choice] = slot;
    // -2, because a history holds -1 for any answer that the pool never gave.
    const keyPlace = key === null ? commonestFirst[0] : this.book.choiceIn(item, key);
    const right = keyPlace < 0 ? -2 : keyPlace;
    return { learners, slots, right, ease: ((counts[right] ?? 0) + 1) / (learners.length + 2), letterShares };
  }

  private neighboursOf(item: number): Neighbour[] {
    const { shared } = this;
    const { learners } = this.tallies[item];
    const stride = Math.ceil(learners.length / LEARNERS_SAMPLED);
    const met: number[] = [];
    for (let index = 0; index < learners.length; index += stride) {
      for (const other of learners[index].keys()) if (other !== item && shared[other]++ === 0) met.push(other);
    }
    const overlaps = met.map((other) => {
      const there = this.tallies[other].learners.length;
      const both = Math.min(shared[other] * stride, learners.length, there);
      shared[other] = 0;
      return { item: other, overlap: both / (learners.length + there - both) };
    });
    return overlaps
      .sort((one, other) => other.overlap - one.overlap)
      .slice(0, NEIGHBOURS)
      .map((neighbour) => ({ ...neighbour, pairs: new Uint32Array(SLOTS * SLOTS) }));
  }
}
