/** Synthetic students who learn by practice and forget with time, as ACT-R says they do. */
import { Random } from "../../core/random.ts";

const SKILLS = 4;
const ITEMS_PER_SKILL = 5;
const DECAY = 0.5;
const SECONDS_PER_DAY = 86_400;
const FIRST_DAY = Date.UTC(2025, 0, 6) / 1000;
/** After each answer, the chance that the student stops for some days. */
const BREAK_CHANCE = 0.15;

interface CohortOptions {
  seed: number;
  students: number;
  /** For each student. */
  answers: number;
  /** Deals the pauses out again at random, which keeps the answers and their order but not when they came. */
  scrambled?: boolean;
}

/** A five-column answer log. */
export function forgetfulCsv({ seed, students, answers, scrambled }: CohortOptions): string {
  const random = new Random(seed, "forgetful");
  const scrambling = new Random(seed, "scrambling");
  const difficulties = Array.from({ length: SKILLS * ITEMS_PER_SKILL }, () => 0.5 * random.normal());
  const lines = ["studentId,problemId,skill,startTime,correct"];
  for (let student = 1; student <= students; student++) {
    const ability = 0.5 * random.normal();
    const pauses = Array.from({ length: answers }, () =>
      random.next() < BREAK_CHANCE ? 1 + 30 * random.next() : (30 + 120 * random.next()) / SECONDS_PER_DAY,
    );
    const written = scrambled ? scrambling.shuffle([...pauses]) : pauses;
    const practised = Array.from({ length: SKILLS }, (): number[] => []);
    let [day, writtenDay] = [0, 0];
    for (const [step, pause] of pauses.entries()) {
      day += pause;
      writtenDay += written[step];
      const item = random.below(difficulties.length);
      const skill = item % SKILLS;
      const activation = Math.log(practised[skill].reduce((total, then) => total + (day - then) ** -DECAY, 0.3));
      const chance = 1 / (1 + Math.exp(difficulties[item] - ability - 0.7 * (activation - 1.5)));
      practised[skill].push(day);
      const time = Math.round(FIRST_DAY + writtenDay * SECONDS_PER_DAY);
      lines.push(`synthetic${student},q${item + 1},skill ${skill + 1},${time},${Number(random.next() < chance)}`);
    }
  }
  return `${lines.join("\n")}\n`;
}
