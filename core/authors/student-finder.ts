import { groupBy } from "../collections.ts";
import { InputError } from "../input-error.ts";

interface Named {
  id: string;
  pseudonym: string;
  outsideName: string;
}

const MAX_CHARACTERS_SHOWN = 100;

/** Finds students by the name in their source files, their pseudonym or their id. */
export function studentFinder<Student extends Named>(students: Student[]): (name: string, place: string) => Student {
  const names = students.flatMap((student) =>
    [...new Set([student.outsideName, student.pseudonym, student.id])].map((name) => ({ name, student })),
  );
  const bearers = groupBy(names, ({ name }) => name);
  return (name, place) => {
    const named = bearers.get(name);
    if (named?.length === 1) return named[0].student;
    const shown = JSON.stringify(name.slice(0, MAX_CHARACTERS_SHOWN));
    throw new InputError(
      named
        ? `${place}: ${shown} is one student's name and another's pseudonym. Use the students' ids`
        : `${place}: the dataset has no student ${shown}. Use the names in its source files, or pseudonyms such as ${students[0].pseudonym}`,
    );
  };
}
