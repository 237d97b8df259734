/** The one place where the playground's problems are built. */
import { parseFen } from "../../core/chess/fen.ts";
import { legalMoves } from "../../core/chess/legal-moves.ts";
import { readSetUp } from "../../core/chess/set-up.ts";
import { readMove } from "../../core/domains/chess/answers.ts";
import type { ChessProblem } from "../../core/domains/chess/problem.ts";
import { problemAfter } from "../../core/domains/chess/recent-moves.ts";
import type { MathProblem } from "../../core/domains/math/problem.ts";
import { readChoice } from "../../core/domains/math/replies.ts";
import { quote } from "../../core/input-error.ts";
import type { LearnerRecord, SingleTurnRecord } from "../../core/records.ts";
import type { Dataset } from "../datasets/dataset.ts";
import type { FileStore } from "../files/file-store.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { Refusal } from "../graphql/errors.ts";
import { presentRecord, type StudentRecord } from "../students/record-resolver.ts";
import type { Student } from "../students/student.ts";
import { mathPoolOf } from "./math-pool.ts";
import type { Playable } from "./respond.ts";

type Request = Partial<Record<"record" | "fen" | "moves" | "item", string>>;

interface Posed {
  /** Its answer is left empty. */
  asked: SingleTurnRecord<Playable>;
  source: StudentRecord | null;
}

/** Matches no game in a student's history, none of which is then left out. */
const NO_GAME = -1;

const unanswered = (problem: Playable, prompt?: string): Posed["asked"] => ({
  kind: "single",
  id: "",
  problem,
  prompt,
  answer: "",
});

async function fromRecord(
  files: FileStore,
  { domain }: Dataset,
  { test, train }: Student,
  key: string,
): Promise<Posed> {
  for (const [split, { file }] of [
    ["TEST", test],
    ["TRAIN", train],
  ] as const) {
    const record = (await readJsonLines<LearnerRecord<Playable>>(files, file)).find(({ id }) => id === key);
    if (!record) continue;
    const problem = "fen" in record.problem ? record.problem : { ...record.problem, revisedOptions: undefined };
    return { asked: unanswered(problem, record.prompt), source: presentRecord(domain, split, record) };
  }
  throw new Refusal("NOT_FOUND", "The student has no such record.", "record");
}

function position({ rating }: Student, { fen, moves = "" }: Request): ChessProblem {
  const setUp = readSetUp(moves, fen);
  const problem = { ...problemAfter(setUp.fen, setUp.moves), rating, game: NO_GAME };
  if (legalMoves(parseFen(problem.fen)).length > 0) return problem;
  throw new Refusal("BAD_USER_INPUT", "The game is over: there is no legal move.", "moves");
}

async function question(files: FileStore, dataset: Dataset, item: string): Promise<MathProblem> {
  const problem = (await mathPoolOf(files, dataset)).questions.get(item);
  if (problem) return problem;
  throw new Refusal("NOT_FOUND", `The pool has no question ${quote(item)}.`, "item");
}

export async function pose(files: FileStore, dataset: Dataset, student: Student, request: Request): Promise<Posed> {
  const { record, fen, moves, item } = request;
  const [isChess, isSetUp] = [dataset.domain === "chess", fen !== undefined || moves !== undefined];
  if (record !== undefined && !isSetUp && item === undefined) return fromRecord(files, dataset, student, record);
  if (record === undefined && isChess && item === undefined) {
    return { asked: unanswered(position(student, request)), source: null };
  }
  if (record === undefined && !isChess && !isSetUp && item !== undefined) {
    return { asked: unanswered(await question(files, dataset, item)), source: null };
  }
  throw new Refusal("BAD_USER_INPUT", `Give either \`record\`, or ${isChess ? "`fen` and `moves`" : "`item`"}.`);
}

/** The move in UCI or the option's letter that a person or a language model means. Null if there is none. */
export function answerIn(text: string, problem: Playable, mistake?: string): string | null {
  if ("fen" in problem) return readMove(text, problem.fen, mistake);
  return problem.options.length > 0 ? (readChoice(text, problem.options)?.letter ?? null) : text;
}
