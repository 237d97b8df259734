/** The columns of an answer log, and the published layouts whose names for them could not be guessed. */
import { columnsOf, FIELDS, field, type Mapping } from "../math/fields.ts";
import { type Columns, type Layout, simplify } from "../tables/columns.ts";

export const LOG_FIELDS = {
  student: field(FIELDS.student.description, `ITEST_id ${FIELDS.student.aliases.join(" ")} uid`, true),
  item: field(
    "Which question: an id or a name",
    "question_id problem_id item_id exercise_id content_id qid item question problem exercise problem_name question_text",
    true,
  ),
  correct: field(
    "Whether the answer was right: 1 or 0. Partial credit counts as wrong",
    "is_correct Correct_First_Attempt answered_correctly correctness discrete_score outcome",
  ),
  time: field(
    "When: a date, Unix time or any number that rises with time",
    "timestamp start_time First_Transaction_Time time_stamp datetime date_answered answered_at submitted_at " +
      "created_at end_time date time timestamp_ms days order_id order position rank",
  ),
  skill: field(
    "The question's skill, or several with ; or ~~ between them",
    "skill skills skill_id skill_name KC(Default) KC(SubSkills) kc kc_id concept concept_id tags tag topic SubjectId node_name",
  ),
  step: field("The step of the question, where each step is answered by itself", "Step_Name"),
  answer: field(
    "What the student answered, where no column says whether it was right",
    FIELDS.answer.aliases.join(" "),
  ),
  key: field("The right answer, to compare that with", FIELDS.key.aliases.join(" ")),
};
export type LogField = keyof typeof LOG_FIELDS;

/** What an answer table calls these, so that one mapping serves either import. */
const SYNONYMS = new Map([
  ["question", "item"],
  ["skills", "skill"],
]);

interface KnownLayout {
  format: string;
  /** Simplified headers that only it has together. */
  marks: string;
  columns?: Mapping;
  /** Its skills' own names hold every other separator. */
  skillSeparator?: string;
  isFilePerStudent?: boolean;
}

const LAYOUTS: KnownLayout[] = [
  { format: "FORGET-SE", marks: "userid qid sequenceid logid", columns: { skill: "sequence_id", time: "log_id" } },
  { format: "KDD Cup 2010", marks: "anonstudentid problemname stepname", skillSeparator: "~~" },
  { format: "ASSISTments 2017", marks: "problemid starttime endtime timetaken assistmentid" },
  { format: "EdNet", marks: "solvingid questionid useranswer", isFilePerStudent: true },
  { format: "Eedi answer log", marks: "userid questionid answervalue" },
];

export function knownLayout(header: string[]): Omit<KnownLayout, "marks"> {
  const names = new Set(header.map(simplify));
  return LAYOUTS.find(({ marks }) => marks.split(" ").every((mark) => names.has(mark))) ?? { format: "Answer log" };
}

/** None is required, since which are depends on the table. With a `header`, a known layout fills the mapping's gaps. */
export function logColumns(given: Mapping, header: string[] = []): Columns<LogField> {
  const usual = Object.entries(knownLayout(header).columns ?? {}).filter(
    ([, name]) => !Object.values(given).includes(name),
  );
  const chosen = Object.entries(given).map(([key, name]) => [SYNONYMS.get(key) ?? key, name]);
  const mapping: Mapping = Object.fromEntries([...usual, ...chosen]);
  const columns = columnsOf(
    "An answer log",
    LOG_FIELDS,
    mapping,
    (key) => LOG_FIELDS[key].required || mapping[key] !== "",
  );
  for (const column of Object.values(columns)) column.required = false;
  return columns;
}

export const holdsAnswers = (layout: Layout<LogField>): boolean => layout.has("correct") || layout.has("answer");

/** A table of questions gives their keys and skills, and says nothing of any answer. */
export const holdsQuestions = (layout: Layout<LogField>): boolean =>
  layout.has("item") && (layout.has("key") || layout.has("skill")) && !layout.has("student") && !holdsAnswers(layout);
