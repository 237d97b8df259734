import type { Enum } from "./api/graphql.ts";
import type { Filter } from "./table/list-state.ts";

export type Domain = Enum<"Domain">;

interface Wording {
  name: string;
  /** What an import counts, in the plural. */
  units: string;
  /** Who the files are about, in the plural. */
  learners: string;
  /** What a single-turn record holds, in the singular. */
  record: string;
  /** What a student faces, in the plural. */
  problems: string;
  formats: string;
  /** How an import divides the records. */
  split: string;
  fidelity: string;
}

/** All that the pages say differently from one domain to the next, in the order of the paper's table. */
export const DOMAINS: Record<Domain, Wording> = {
  CHESS: {
    name: "Chess",
    units: "games",
    learners: "players",
    record: "move",
    problems: "positions",
    formats: "PGN or Lichess JSON",
    split:
      "Each student's latest games are the test set, and the games before those train their adapter. Other players make up the pool.",
    fidelity: "Fidelity is making the student's own move, right or wrong.",
  },
  L2: {
    name: "L2 writing",
    units: "texts",
    learners: "learners",
    record: "text",
    problems: "essays",
    formats: "M2, brat, EFCAMDAT XML or JSON Lines",
    split: "Each student's last texts are the test set, and simulators learn about them from the texts before those.",
    fidelity: "Fidelity is how alike the simulator's errors and the student's are, in rate and in type.",
  },
  MATH: {
    name: "Math",
    units: "answers",
    learners: "students",
    record: "answer",
    problems: "questions",
    formats: "CSV, TSV or xlsx",
    split:
      "Each student's latest answers are the test set, or a random draw where there are no times. The rest train their adapter, and other students make up the pool.",
    fidelity: "Fidelity is giving the student's own answer, right or wrong.",
  },
};

export const DOMAIN_KEYS = Object.keys(DOMAINS) as Domain[];

export const DOMAIN_FILTER: Filter<Domain> = {
  name: "domain",
  label: "Domain",
  any: "Any domain",
  choices: DOMAIN_KEYS.map((value) => ({ value, label: DOMAINS[value].name })),
};

/** What an import counted. The authors' layout holds finished records in every domain. */
export function unitsOf(domain: Domain, format: string): string {
  return format.startsWith("authors") ? "records" : DOMAINS[domain].units;
}
