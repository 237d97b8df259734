import { withoutRepeats } from "../../core/tracing/answer-log.ts";
import { foldsOf } from "../../core/tracing/folds.ts";
import { attentionOf, chanceOf, masteryOf, windowCount } from "../../core/tracing/insight.ts";
import { loadLog, loadNames } from "../datasets/answer-log-service.ts";
import { Dataset } from "../datasets/dataset.ts";
import { pseudonymOf } from "../datasets/pseudonym.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { withTracer } from "./open-tracers.ts";
import type {
  AttentionMaps,
  LoggedStudent,
  SkillMastery,
  TracedAnswer,
  TracedQuestion,
  TracedStudent,
} from "./traced-student.ts";
import { Tracing } from "./tracing.ts";
import { TracingFold, TracingRun } from "./tracing-run.ts";

export const MOST_MATCHES = 50;
export const MAX_DELAY_DAYS = 3650;

const mentions = (search: string, ...texts: (string | null)[]): boolean =>
  texts.some((text) => text?.toLowerCase().includes(search.toLowerCase()));

async function rosterOf(
  context: Context,
  tracingId: string,
): Promise<{ tracing: Tracing; dataset: Dataset; students: LoggedStudent[] }> {
  const tracing = found(await context.loaders.byId(Tracing, tracingId), "tracing");
  const dataset = found(await context.loaders.byId(Dataset, tracing.datasetId), "dataset");
  const students = (await loadNames(context.lab, dataset)).map((name, place) => ({
    pseudonym: pseudonymOf(place, dataset.studentCount),
    outsideName: forLeads(context, name),
  }));
  return { tracing, dataset, students };
}

export async function findStudents(context: Context, tracingId: string, search: string): Promise<LoggedStudent[]> {
  const { students } = await rosterOf(context, tracingId);
  const matches = students.filter(({ pseudonym, outsideName }) => mentions(search, pseudonym, outsideName));
  // A short name, such as 12, is part of more names than are listed.
  const isExact = ({ outsideName }: LoggedStudent): number => Number(outsideName === search);
  return matches.sort((one, other) => isExact(other) - isExact(one)).slice(0, MOST_MATCHES);
}

export async function traceStudent(
  context: Context,
  tracingId: string,
  pseudonym: string,
  model?: string | null,
): Promise<TracedStudent> {
  const { tracing, dataset, students } = await rosterOf(context, tracingId);
  const { settings } = tracing;
  const place = students.findIndex((student) => student.pseudonym === pseudonym);
  const student = found(students[place], "student: give a pseudonym from `tracedStudents`");
  const runs = await context.loaders.allBy(TracingRun, "tracingId", tracing.id);
  const run = found(
    runs.find(({ name, metrics }) => (model ? name === model : metrics)),
    "trained model in this tracing",
  );
  const folds = await context.loaders.allBy(TracingFold, "runId", run.id);
  const { id, number, result } = folds[foldsOf(students.length, settings)[place]];
  if (!result)
    throw new Refusal("CONFLICT", `${run.name} has not been trained for fold ${number}, which is this student's.`);

  const log = await loadLog(context.lab, dataset);
  const alone = { ...log, students: [log.students[place]] };
  const [history] = (settings.protocol === "paper" ? withoutRepeats(alone) : alone).students;
  return {
    ...student,
    id: `${id}:${pseudonym}`,
    model: run.name,
    fold: number,
    provenance: dataset.provenance,
    answerCount: history.item.length,
    windowCount: windowCount(history, settings),
    windowLength: settings.window,
    log,
    history,
    weights: result.weights,
  };
}

function answerAt({ log, history }: TracedStudent, place: number): TracedAnswer {
  return {
    number: place + 1,
    item: log.items[history.item[place]],
    skill: log.skills[history.skill[place]],
    day: history.days[place],
    correct: history.correct[place] === 1,
  };
}

/** Each item's skill, as this student last met it or else as another did. Their latest items come first. */
function skillsByItem({ log, history }: TracedStudent): Map<number, number> {
  const skills = new Map<number, number>();
  for (const { item, skill } of [history, ...log.students]) {
    if (skills.size === log.items.length) break;
    for (let place = item.length - 1; place >= 0; place--) {
      if (!skills.has(item[place])) skills.set(item[place], skill[place]);
    }
  }
  return skills;
}

export function findQuestions(student: TracedStudent, search: string): TracedQuestion[] {
  const { items, skills } = student.log;
  return [...skillsByItem(student)]
    .map(([item, skill]) => ({ item: items[item], skill: skills[skill] }))
    .filter(({ item, skill }) => mentions(search, item, skill))
    .sort((one, other) => Number(other.item === search) - Number(one.item === search))
    .slice(0, MOST_MATCHES);
}

export function chancesAfter(lab: Lab, student: TracedStudent, itemName: string, delays: number[]): Promise<number[]> {
  const { log, history, weights } = student;
  const item = log.items.indexOf(itemName);
  const skill = skillsByItem(student).get(item);
  if (skill === undefined) throw new Refusal("NOT_FOUND", "The answer log has no such item.", "item");
  if (delays.some((days) => days < 0 || days > MAX_DELAY_DAYS)) {
    throw new Refusal("BAD_USER_INPUT", `Give a delay from 0 to ${MAX_DELAY_DAYS} days.`, "delayDays");
  }
  if (!log.hasTimes && delays.some(Boolean)) {
    throw new Refusal("BAD_USER_INPUT", "This log has no real times, so a delay means nothing in it.", "delayDays");
  }
  return withTracer(lab, weights, (tracer) =>
    Promise.all(delays.map((days) => chanceOf(tracer, history, { item, skill }, days))),
  );
}

export async function masteryBySkill(lab: Lab, student: TracedStudent): Promise<SkillMastery[]> {
  const { log, history, weights } = student;
  const skills = await withTracer(lab, weights, (tracer) => masteryOf(tracer, history));
  return skills.map(({ skill, answers, days, chances }) => ({
    skill: log.skills[skill],
    points: answers.map((number, moment) => ({ number, day: days[moment], chance: chances[moment] })),
    answers: [...history.skill].flatMap((its, place) => (its === skill ? answerAt(student, place) : [])),
  }));
}

export async function attentionIn(lab: Lab, student: TracedStudent, window: number): Promise<AttentionMaps> {
  if (window < 1 || window > student.windowCount) {
    throw new Refusal("BAD_USER_INPUT", `There is no such window. This student has ${student.windowCount}.`, "window");
  }
  const { start, decay, original, reconstructed } = await withTracer(lab, student.weights, (tracer) =>
    attentionOf(tracer, student.history, window - 1),
  );
  const seen = (map: number[][] | null): number[][] | null => map?.map((row, index) => row.slice(0, index + 1)) ?? null;
  const length = Math.min(student.windowLength, student.answerCount - start);
  return {
    answers: Array.from({ length }, (_, step) => answerAt(student, start + step)),
    decay: seen(decay),
    original: seen(original),
    reconstructed: seen(reconstructed),
  };
}
