/** The columns of an answer table and of the tables that go with it, and how a header tells the kinds apart. */
import { listed } from "../../core/collections.ts";
import { InputError, quote } from "../../core/input-error.ts";
import { type Column, type Columns, match, simplify } from "../tables/columns.ts";

/** From our name for a field to a file's header. An empty header leaves the field unread in answer tables. */
export type Mapping = Record<string, string>;

export type DescribedColumn = Required<Omit<Column, "chosen">> & { description: string };

export const field = (description: string, aliases: string, required = false): DescribedColumn => ({
  description,
  aliases: aliases.split(" "),
  required,
});

const option = (letter: string): DescribedColumn =>
  field(`The text of option ${letter}`, `Answer${letter}Text answer_${letter} choice_${letter} ${letter}`);

export const FIELDS = {
  student: field(
    "Who answered: a name or an id",
    "student_id user_id user_xid pupil_id learner_id anon_student_id student user pupil learner username student_name name",
    true,
  ),
  question: field(
    "Which question: an id, or its text",
    "question_id problem_id item_id question problem item problem_name question_text",
    true,
  ),
  answer: field(
    "What the student answered: an option's letter, number or text, or a free answer",
    "answer_value student_answer user_answer answer_text response given_answer chosen_option selected_option choice",
    true,
  ),
  key: field("The right answer", "correct_answer answer_key right_answer correct_option Multiple_Choice_Answers"),
  freeKey: field("The right answer, for rows whose key is blank", "Fill-in_Answers"),
  correct: field("Whether the answer was marked right", "is_correct discrete_score"),
  time: field(
    "When: a date, Unix time or any number that rises with time",
    "timestamp end_time date_answered answered_at submitted_at datetime date created_at start_time order_id",
  ),
  text: field("The question's text, plain or HTML", "question_text Problem_Body problem_text question problem prompt"),
  skills: field(
    "The question's skills, the most specific last",
    "skill_name skill node_name topic SubjectId subject_name subject tags skill_id",
  ),
  options: field("The options in one cell, with || between them", "Multiple_Choice_Options choices"),
  optionA: option("A"),
  optionB: option("B"),
  optionC: option("C"),
  optionD: option("D"),
  optionE: option("E"),
};
export type Field = keyof typeof FIELDS;

export const OPTION_FIELDS: Field[] = ["optionA", "optionB", "optionC", "optionD", "optionE"];
const ABOUT_AN_ANSWER: Field[] = ["student", "answer", "correct", "time"];

/** Eedi's subject tree. */
export const SUBJECT_COLUMNS = { SubjectId: {}, Name: {}, Level: {} };

/** `table` is what has the fields, for messages. */
export function columnsOf<Key extends string>(
  table: string,
  fields: Record<Key, Column>,
  mapping: Mapping,
  isWanted: (key: Key) => boolean,
): Columns<Key> {
  const unknown = Object.keys(mapping).find((key) => !Object.hasOwn(fields, key));
  if (unknown !== undefined) {
    throw new InputError(`${table} has no field ${quote(unknown)}. It has ${listed(Object.keys(fields))}`);
  }
  const chosen = Object.values(mapping).filter(Boolean);
  const twice = chosen.find((header, index) => chosen.indexOf(header) !== index);
  if (twice) throw new InputError(`The column ${quote(twice)} is chosen for two fields`);
  const wanted = (Object.keys(fields) as Key[]).filter(isWanted);
  const columns: Columns<string> = Object.fromEntries(
    wanted.map((key) => [key, { ...fields[key], chosen: mapping[key] }]),
  );
  return columns;
}

/** `headers` are those of every table, simplified. */
export function checkMapping(mapping: Mapping, headers: Set<string>): void {
  const stray = Object.entries(mapping).find(([, header]) => header && !headers.has(simplify(header)));
  if (stray) throw new InputError(`No table has the column ${quote(stray[1])}, which was chosen for ${stray[0]}`);
}

export function answerColumns(mapping: Mapping): Columns<Field> {
  return columnsOf("An answer table", FIELDS, mapping, (key) => FIELDS[key].required || mapping[key] !== "");
}

export function questionColumns(mapping: Mapping): Columns<Field> {
  return columnsOf("An answer table", FIELDS, mapping, (key) => !ABOUT_AN_ANSWER.includes(key));
}

/** For finding the header of a table of any kind. */
export function anyColumns(mapping: Mapping): Columns<string> {
  const columns = Object.entries(answerColumns(mapping)).map(([key, column]) => [key, { ...column, required: false }]);
  return { ...Object.fromEntries(columns), Level: {} };
}

export function kindOf(header: string[], mapping: Mapping): "answers" | "questions" | "subjects" | "unknown" {
  const found = match(header, answerColumns(mapping));
  if (!found.has("question") && match(header, SUBJECT_COLUMNS).size === 3) return "subjects";
  if (found.has("student") || found.has("answer")) return "answers";
  return found.has("question") && match(header, questionColumns(mapping)).size > 1 ? "questions" : "unknown";
}
