/** What a trained model says about one student. */
import { groupBy } from "../collections.ts";
import type { Floats } from "../network/tensor.ts";
import { mean, median } from "../statistics/descriptive.ts";
import type { History } from "./answer-log.ts";
import type { Probe } from "./passage.ts";
import type { Tracer } from "./tracer.ts";

const MASTERY = { skills: 8, itemsPerSkill: 5, moments: 40 };

type Question = Pick<Probe, "item" | "skill">;

export const windowCount = ({ item }: History, { window }: { window: number }): number =>
  Math.ceil((item.length - 1) / window);

const usualPause = ({ days }: History): number =>
  median([...days.subarray(1)].map((day, place) => day - days[place])) ?? 0;

/** Each moment's questions are put after that many answers, and attend to a full window of them. */
async function ask(
  tracer: Tracer,
  history: History,
  moments: number[],
  questions: Question[],
  delayDays = 0,
): Promise<Float32Array[]> {
  const reader = tracer.reader(history);
  // An answer that took no time at all would be read as a guess.
  const pause = Math.max(delayDays, usualPause(history));
  const passages = moments.map((after) => {
    const probes = questions.map((question) => ({ ...question, after, days: history.days[after - 1] + pause }));
    return reader.passage(Math.max(0, after - tracer.blueprint.window + 1), probes);
  });
  return tracer.predict(passages);
}

/** Each as the next question after the student's last answer. They must have given one. */
export async function chancesOf(
  tracer: Tracer,
  history: History,
  questions: Question[],
  delayDays = 0,
): Promise<Float32Array> {
  return (await ask(tracer, history, [history.item.length], questions, delayDays))[0];
}

export async function chanceOf(
  tracer: Tracer,
  history: History,
  question: Question,
  delayDays: number,
): Promise<number> {
  return (await chancesOf(tracer, history, [question], delayDays))[0];
}

interface Mastery {
  skill: number;
  /** How many answers the student had given at each moment, and when. */
  answers: number[];
  days: number[];
  chances: number[];
}

/** For their most practised skills, the mean chance on the same few items, were one asked next. */
export async function masteryOf(tracer: Tracer, history: History): Promise<Mastery[]> {
  const { length } = history.item;
  const { answers: timesAnswered } = tracer.blueprint.tallies.item;
  const skills = [...groupBy(history.item.keys(), (place) => history.skill[place])]
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, MASTERY.skills);
  const questions = skills.flatMap(([skill, places]) =>
    [...new Set(places.map((place) => history.item[place]))]
      .sort((one, other) => timesAnswered[other] - timesAnswered[one])
      .slice(0, MASTERY.itemsPerSkill)
      .map((item) => ({ item, skill })),
  );
  const count = Math.min(length, MASTERY.moments);
  const answers = Array.from({ length: count }, (_, moment) => Math.ceil(((moment + 1) * length) / count));
  const chances = await ask(tracer, history, answers, questions);
  return skills.map(([skill]) => ({
    skill,
    answers,
    days: answers.map((after) => history.days[after - 1]),
    chances: chances.map((moment) => mean([...moment].filter((_, index) => questions[index].skill === skill))),
  }));
}

type Grid = number[][] | null;

/** The mean over heads. Row r is the window's answer r + 1, which sees columns 0 to r. The rest are 0. */
function gridOf(map: Floats | undefined): Grid {
  if (!map) return null;
  const [, heads, rows, columns] = map.shape;
  const cell = (row: number, column: number): number =>
    mean(Array.from({ length: heads }, (_, head) => map.data[(head * rows + row) * columns + column]));
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => (column <= row ? cell(row, column) : 0)),
  );
}

export async function attentionOf(
  tracer: Tracer,
  history: History,
  window: number,
): Promise<{ start: number } & Record<"decay" | "original" | "reconstructed", Grid>> {
  const start = window * tracer.blueprint.window;
  const { decay, original, reconstructed } = await tracer.explain(tracer.reader(history).window(start));
  return { start, decay: gridOf(decay), original: gridOf(original), reconstructed: gridOf(reconstructed) };
}
