/** What the network is told of each option of a question that is answered unaided. */
import type { Entry, History } from "./answer-book.ts";
import { ABILITY_BANDS, abilityOf, bandOf, type Evidence, RARE, SLOTS, Standing } from "./evidence.ts";

/** An option as the book knows it. */
interface Candidate {
  choice: number;
  letter: number;
  isKey: boolean;
}

export interface Viewpoint {
  item: number | undefined;
  candidates: Candidate[];
  /** The answers that the simulator is shown as the student's. Any to this item is ignored. */
  shown: History;
  /** The answerer's history within the book, if it has them. It is taken out of the pool's counts. */
  own: History | undefined;
}

/** How fast a neighbour's weight falls as its overlap does: from the same quiz alone to the same course. */
const SHARPNESSES = [30, 8, 2];
const SKILL_LEVELS = 3;
/** In ability bands. */
const PEER_WIDTH = 1.3;
const PRIOR_PEERS = 6;
const PRIOR_PAIRS = 12;

const OF_LEARNER = 4 + 2 * SKILL_LEVELS + 3 * SHARPNESSES.length;
const OF_OPTION = 9 + 3 * SHARPNESSES.length;
export const FACTS = 2 * OF_LEARNER + OF_OPTION;

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** Each candidate's share of the pool's answers, and of those by learners of about this ability. */
export function sharesOf(
  evidence: Evidence,
  { item, candidates, own }: Viewpoint,
  ability = 0,
): { answers: number; all: number[]; peers: number[] } {
  const [counts, nearby] = [candidates.map(() => 0), candidates.map(() => 0)];
  if (item !== undefined) {
    const { bands } = evidence.around(item);
    const given = own?.get(item);
    const ownPlace = own && given ? evidence.bandFor(own, item) * SLOTS + evidence.slotOf(given) : -1;
    for (let band = 0; band < ABILITY_BANDS; band++) {
      const weight = Math.exp(-(((band - bandOf(ability)) / PEER_WIDTH) ** 2) / 2);
      for (const [index, { choice }] of candidates.entries()) {
        const slot = evidence.slotOf({ item, choice });
        const place = band * SLOTS + slot;
        const count = slot === RARE ? 0 : bands[place] - Number(place === ownPlace);
        counts[index] += count;
        nearby[index] += weight * count;
      }
    }
  }
  const answers = total(counts);
  const all = counts.map((count) => (count + 1) / (answers + candidates.length));
  const peers = nearby.map((count, index) => (count + PRIOR_PEERS * all[index]) / (total(nearby) + PRIOR_PEERS));
  return { answers, all, peers };
}

/** What the student did on the neighbours of a question, at one sharpness. */
interface Locality {
  standing: Standing;
  letters: number[];
  /** How much oftener each candidate is chosen by those who answered the neighbours alike: rightly, and wrongly. */
  afterRight: number[];
  afterWrong: number[];
}

function localitiesOf(evidence: Evidence, { item, candidates, shown, own }: Viewpoint, shares: number[]): Locality[] {
  const none = (): number[] => candidates.map(() => 0);
  const localities = SHARPNESSES.map(() => ({
    standing: new Standing(),
    letters: none(),
    afterRight: none(),
    afterWrong: none(),
  }));
  if (item === undefined || shown.size === 0) return localities;
  const slots = candidates.map(({ choice }) => evidence.slotOf({ item, choice }));
  const given = own?.get(item);
  const alike = none();
  for (const { item: other, overlap, pairs } of evidence.around(item).neighbours) {
    const entry = shown.get(other);
    if (!entry) continue;
    const row = evidence.slotOf(entry);
    const ownThere = own?.get(other);
    const ownPlace = given && ownThere ? evidence.slotOf(ownThere) * SLOTS + evidence.slotOf(given) : -1;
    for (let index = 0; index < slots.length; index++) {
      const place = row * SLOTS + slots[index];
      alike[index] = row === RARE || slots[index] === RARE ? 0 : pairs[place] - Number(place === ownPlace);
    }
    const allAlike = total(alike);
    const isRight = entry.choice === evidence.tallies[other].right;
    for (let level = 0; level < SHARPNESSES.length; level++) {
      const { standing, letters, afterRight, afterWrong } = localities[level];
      const weight = Math.exp(SHARPNESSES[level] * (overlap - 1));
      const lifts = isRight ? afterRight : afterWrong;
      evidence.count(standing, entry, weight);
      for (let index = 0; index < slots.length; index++) {
        const { letter } = candidates[index];
        if (letter >= 0) letters[index] += weight * evidence.letterSurplus(entry, letter);
        lifts[index] += (weight * (alike[index] - allAlike * shares[index])) / (allAlike + PRIOR_PAIRS);
      }
    }
  }
  return localities;
}

function skillStandings(evidence: Evidence, { item, shown }: Viewpoint, left: Entry | undefined): Standing[] {
  const skills = item === undefined ? [] : evidence.book.items[item].skills;
  const { bySkill } = evidence.profileOf(shown);
  return Array.from({ length: SKILL_LEVELS }, (_, level) =>
    evidence.without(bySkill.get(skills.at(-1 - level) ?? ""), left),
  );
}

/** `FACTS` numbers for each candidate, each scaled to a spread of about 1. */
export function factsOf(evidence: Evidence, viewpoint: Viewpoint): Float32Array {
  const { item, candidates, shown } = viewpoint;
  const left = item === undefined ? undefined : shown.get(item);
  const profile = evidence.profileOf(shown);
  const overall = evidence.without(profile.overall, left);
  const ability = abilityOf(overall);
  const { answers, all, peers } = sharesOf(evidence, viewpoint, ability);
  const localities = localitiesOf(evidence, viewpoint, peers);
  const hasKey = candidates.some(({ isKey }) => isKey);
  const commonest = Math.max(...all);

  const form = (standing: Standing, prior: number): number =>
    (6 * (standing.surplus - standing.answers * ability)) / (standing.answers + prior);
  const accuracy = (standing: Standing): number =>
    (4 * (standing.right - standing.answers / 2)) / (standing.answers + 2);
  const size = (standing: Standing): number => Math.log1p(standing.answers) / 2;
  const ofLearner = [6 * ability, accuracy(overall), size(overall) / 2, Math.log1p(answers) / 4];
  for (const standing of skillStandings(evidence, viewpoint, left)) ofLearner.push(form(standing, 6), size(standing));
  for (const { standing } of localities) ofLearner.push(form(standing, 3), accuracy(standing), size(standing));

  const facts = new Float32Array(candidates.length * FACTS);
  for (const [index, { letter, isKey }] of candidates.entries()) {
    const isExpected = hasKey ? isKey : all[index] === commonest;
    const habit = letter < 0 ? 0 : profile.letterSurplus[letter] - (left ? evidence.letterSurplus(left, letter) : 0);
    const ofOption = [
      1,
      Number(isKey),
      Number(isExpected),
      Math.log(all[index] * candidates.length),
      Math.log(peers[index] * candidates.length),
      3 * all[index],
      3 * peers[index],
      3 * commonest - 1.5,
      (20 * habit) / (overall.answers + 30),
    ];
    for (const { standing, letters, afterRight, afterWrong } of localities) {
      const scale = 1 / (standing.answers + 3);
      ofOption.push(6 * scale * letters[index], 30 * scale * afterRight[index], 30 * scale * afterWrong[index]);
    }
    facts.set(ofOption, index * FACTS);
    // A learner's strength speaks for the right option and against the others, so the two get weights of their own.
    facts.set(ofLearner, index * FACTS + OF_OPTION + (isExpected ? OF_LEARNER : 0));
  }
  return facts;
}
