import type { EntityManager } from "typeorm";
import { defineEnum, Field, ID, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { contains } from "../graphql/list.ts";
import { isArchived, labelsContain } from "../labels/label-filters.ts";

const SubjectKind = defineEnum("SubjectKind", "What sort of thing has been found.", {
  EXPERIMENT: "An `Experiment`.",
  SWEEP: "A `Sweep`.",
  DATASET: "A `Dataset`.",
  RUN: "An `EvaluationRun`.",
  TRACING: "A `Tracing`.",
  TUTOR_TRAINING: "A `TutorTraining`.",
  STUDY: "A `Study`.",
  TRACKED_RUN: "A `TrackedRun`.",
  STUDENT: "A `Student`.",
  RECIPE: "A `Recipe`.",
});
type SubjectKind = keyof typeof SubjectKind;

@ObjectType("Anything in the lab that has a name.")
export class Subject {
  @Field(() => ID, "Its id.")
  id!: string;

  @Field(() => SubjectKind, "What it is.")
  kind!: SubjectKind;

  @Field(() => String, "Its name, or a student's pseudonym.")
  name!: string;

  @Field(() => String, "What tells it from its namesakes, such as a run's experiment.", NULLABLE)
  context!: string | null;

  @Field(() => [String], "Its tags.")
  tags!: string[];

  @Field(() => String, "Its note. May be empty.")
  note!: string;

  @Field(() => Boolean, "Whether it is archived, or is a run of an archived experiment.")
  isArchived!: boolean;
}

/** All in SQL, about the row `item`. */
interface Place {
  table: string;
  name?: string;
  context?: string;
  /** Searched besides the name. */
  texts?: string[];
  /** Searched for leads alone, as even a match would give a name away. */
  privateTexts?: string[];
  /** For what can be labelled: the ids whose being archived makes it so. */
  archivedWith?: string[];
}

const nameOf = (table: string, column: string): string => `(SELECT name FROM ${table} WHERE id = item."${column}")`;
const FILE_NAMES = `(SELECT string_agg(name, ' ') FROM files WHERE id = ANY(item."uploadIds"))`;

const PLACES: Record<SubjectKind, Place> = {
  EXPERIMENT: { table: "experiments", context: "item.question", texts: ["item.question"], archivedWith: ["item.id"] },
  SWEEP: { table: "sweeps", context: "item.question", texts: ["item.question"] },
  DATASET: { table: "datasets", privateTexts: [FILE_NAMES], archivedWith: ["item.id"] },
  RUN: {
    table: "evaluation_runs",
    context: nameOf("experiments", "experimentId"),
    archivedWith: ["item.id", `item."experimentId"`],
  },
  TRACING: { table: "tracings" },
  TUTOR_TRAINING: { table: "tutor_trainings", context: nameOf("experiments", "experimentId") },
  STUDY: { table: "studies" },
  TRACKED_RUN: { table: "tracked_runs", context: nameOf("tracked_experiments", "experimentId") },
  STUDENT: {
    table: "students",
    name: "item.pseudonym",
    context: nameOf("datasets", "datasetId"),
    privateTexts: [`item."outsideName"`],
  },
  RECIPE: { table: "recipes", context: "item.domain" },
};

const MAX_WORDS = 8;

/** Of each kind the newest `limit` that meet the condition. */
function findSubjects(
  db: EntityManager,
  conditionOn: (place: Place & { name: string }) => string,
  parameters: unknown[],
  limit: number,
): Promise<Subject[]> {
  const selects = Object.entries(PLACES).map(([kind, place], rank) => {
    const { table, name = "item.name", context = "NULL", archivedWith } = place;
    return `(SELECT ${rank} AS rank, item.serial, item.id, '${kind}' AS kind, ${name} AS name,
        nullif(${context}, '') AS context, ${archivedWith ? isArchived(archivedWith) : "false"} AS "isArchived"
      FROM ${table} item WHERE ${conditionOn({ ...place, name })} ORDER BY item.serial DESC LIMIT ${limit})`;
  });
  return db.query(
    `SELECT subject.*, coalesce(tags, '{}') AS tags, coalesce(note, '') AS note
     FROM (${selects.join(" UNION ALL ")}) subject LEFT JOIN labels USING (id)
     ORDER BY "isArchived", rank, subject.serial DESC`,
    parameters,
  );
}

export const subjectsWithIds = (db: EntityManager, ids: string[]): Promise<Subject[]> =>
  findSubjects(db, () => "item.id = ANY($1)", [ids], ids.length);

/** Every word must be somewhere in a thing's texts. An id finds the thing that has it. */
export async function searchLab(db: EntityManager, text: string, perKind: number, isLead: boolean): Promise<Subject[]> {
  const words = text.match(/\S+/g)?.slice(0, MAX_WORDS);
  if (!words) return [];
  if (/^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(words[0])) return subjectsWithIds(db, [words[0]]);
  function hasEveryWord({ name, texts = [], privateTexts = [], archivedWith }: Place & { name: string }): string {
    const searched = [name, ...texts, ...(isLead ? privateTexts : [])];
    const has = (word: string): string =>
      `(${contains(searched, word)} OR ${archivedWith ? labelsContain(word) : "false"})`;
    return (words ?? []).map((_, index) => has(`$${index + 1}`)).join(" AND ");
  }
  return findSubjects(db, hasEveryWord, words, perKind);
}
