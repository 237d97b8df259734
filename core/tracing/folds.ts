import { InputError } from "../input-error.ts";
import { Random } from "../random.ts";
import type { TracingSettings } from "./settings.ts";

/** One in this many of the training folds' students chooses the epoch. */
const VALIDATION_INTERVAL = 8;
/** Two are the fewest that an interval can be made from. */
const STUDENTS_PER_FOLD = 2;

/** Students by their place in the log. */
export type Split = Record<"training" | "validation" | "test", number[]>;

/** The fold in which each student is held out. */
export function foldsOf(students: number, { folds, seed }: Pick<TracingSettings, "folds" | "seed">): Uint8Array {
  if (students < folds * STUDENTS_PER_FOLD) {
    throw new InputError(`${folds} folds need ${folds * STUDENTS_PER_FOLD} students, and this log has ${students}.`);
  }
  return new Random(seed, "folds").shuffle(Uint8Array.from({ length: students }, (_, place) => place % folds));
}

export function holdOutValidation(students: number[], seed: number): Omit<Split, "test"> {
  const shuffled = new Random(seed, "validation").shuffle([...students]);
  const size = Math.ceil(students.length / VALIDATION_INTERVAL);
  return { validation: shuffled.slice(0, size), training: shuffled.slice(size) };
}

export function splitFor(students: number, fold: number, settings: TracingSettings): Split {
  const folds = foldsOf(students, settings);
  const test = [...folds.keys()].filter((student) => folds[student] === fold);
  const others = [...folds.keys()].filter((student) => folds[student] !== fold);
  if (settings.protocol === "paper") return { training: others, validation: test, test };
  return { ...holdOutValidation(others, settings.seed), test };
}
