import { InputError } from "../input-error.ts";

interface Named {
  pseudonym: string;
  outsideName: string | null;
}

const NAMES_SHOWN = 3;
const MAX_CHARACTERS_SHOWN = 100;

/** Finds students by the name in their source files or by pseudonym, and refuses a name that is neither or both. */
export function studentFinder<Student extends Named>(students: Student[]): (name: string, place: string) => Student {
  const byOutsideName = new Map(students.map((student) => [student.outsideName, student]));
  const byPseudonym = new Map(students.map((student) => [student.pseudonym, student]));
  const examples = students.slice(0, NAMES_SHOWN).map(({ pseudonym }) => pseudonym);
  return (name, place) => {
    const student = byOutsideName.get(name) ?? byPseudonym.get(name);
    if (student) return student;
    const shown = JSON.stringify(name.slice(0, MAX_CHARACTERS_SHOWN));
    throw new InputError(
      `${place}: the dataset has no student ${shown}. Use the names in its source files, or pseudonyms such as ${examples.join(", ")}`,
    );
  };
}
