/** What other students' answers say about each item and skill. */
import type { AnswerLog, History } from "./answer-log.ts";
import { effortIn } from "./pace.ts";

/** An estimate starts from a broader one, with the weight of this many answers. */
const PRIOR_ANSWERS = { item: 4, skill: 10, student: 10, circumstance: 1 };
/** Of those who answer an item: their ability, whether they had met it before, and their time before and after it. */
export const CIRCUMSTANCES = 4;

type Tally = Record<"answers" | "right", number[]>;

/** Plain arrays, so that it can be stored with a model. */
export type Tallies = Record<"item" | "skill", Tally> & { share: number; circumstances: number[] };

export function tally({ items, skills, students }: AnswerLog, chosen: number[]): Tallies {
  const zeros = (length: number): number[] => Array(length).fill(0);
  const blank = ({ length }: string[]): Tally => ({ answers: zeros(length), right: zeros(length) });
  const counts = { item: blank(items), skill: blank(skills) };
  const histories = chosen.map((student) => students[student]);
  let [answers, right] = [2, 1];
  for (const history of histories) {
    for (const [place, correct] of history.correct.entries()) {
      for (const kind of ["item", "skill"] as const) {
        counts[kind].answers[history[kind][place]]++;
        counts[kind].right[history[kind][place]] += correct;
      }
      answers++;
      right += correct;
    }
  }
  const tallies = { ...counts, share: right / answers, circumstances: zeros(items.length * CIRCUMSTANCES) };
  for (const history of histories) addCircumstances(tallies, history);
  return tallies;
}

function addCircumstances(tallies: Tallies, { item, skill, correct, days }: History): void {
  const surplus = correct.reduce(
    (total, right, place) => total + right - easeOf(tallies, item[place], skill[place]),
    0,
  );
  const ability = (10 * surplus) / (item.length + PRIOR_ANSWERS.student);
  const met = new Set<number>();
  for (const [place, id] of item.entries()) {
    const [before, after] = [days[place] - days[place - 1], days[place + 1] - days[place]].map(effortIn);
    for (const [index, value] of [ability, Number(met.has(id)), before, after].entries()) {
      tallies.circumstances[id * CIRCUMSTANCES + index] += value;
    }
    met.add(id);
  }
}

function shrunk(tallies: Tallies, kind: "item" | "skill", id: number, prior: number): number {
  const { right, answers } = tallies[kind];
  return ((right[id] ?? 0) + PRIOR_ANSWERS[kind] * prior) / ((answers[id] ?? 0) + PRIOR_ANSWERS[kind]);
}

/** The chance that an unknown student is right. */
export function easeOf(tallies: Tallies, item: number, skill: number): number {
  return shrunk(tallies, "item", item, shrunk(tallies, "skill", skill, tallies.share));
}

export function circumstanceOf({ circumstances, item: { answers } }: Tallies, item: number, index: number): number {
  return (circumstances[item * CIRCUMSTANCES + index] ?? 0) / ((answers[item] ?? 0) + PRIOR_ANSWERS.circumstance);
}
