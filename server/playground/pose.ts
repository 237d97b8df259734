/** The one place where the playground's problems are built. */
import { withoutThinking } from "../../core/chat.ts";
import { parseFen } from "../../core/chess/fen.ts";
import { legalMoves } from "../../core/chess/legal-moves.ts";
import { readSetUp } from "../../core/chess/set-up.ts";
import { readMove } from "../../core/domains/chess/answers.ts";
import type { ChessProblem } from "../../core/domains/chess/problem.ts";
import { problemAfter } from "../../core/domains/chess/recent-moves.ts";
import type { EssayProblem } from "../../core/domains/l2/problem.ts";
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

type Request = Partial<Record<"record" | "fen" | "moves" | "item" | "topic" | "guidance" | "mistake", string>>;

export interface Posed {
  /** Its answer is left empty. */
  asked: SingleTurnRecord<Playable>;
  source: StudentRecord | null;
  /** The answer that guidance is about, if it is not each simulator's own. */
  mistake?: string;
}

/** Matches no game in a student's history, none of which is then left out. */
const NO_GAME = -1;

const WAYS_TO_POSE = { chess: ["fen", "moves"], math: ["item"], l2: ["topic"] } as const;

const unanswered = (problem: Playable): Posed["asked"] => ({ kind: "single", id: "", problem, answer: "" });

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
    const problem = "options" in record.problem ? { ...record.problem, revisedOptions: undefined } : record.problem;
    const asked = { ...unanswered(problem), id: record.id, prompt: record.prompt };
    return { asked, source: presentRecord(domain, split, record) };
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

async function setProblem(files: FileStore, dataset: Dataset, student: Student, request: Request): Promise<Posed> {
  const { record, item, topic } = request;
  const own: readonly string[] = WAYS_TO_POSE[dataset.domain];
  const given = Object.values(WAYS_TO_POSE).flatMap((ways) => ways.filter((way) => request[way] !== undefined));
  const made = (problem: Playable): Posed => ({ asked: unanswered(problem), source: null });
  if (record !== undefined && given.length === 0) return fromRecord(files, dataset, student, record);
  if (record === undefined && given.every((way) => own.includes(way))) {
    if (dataset.domain === "chess") return made(position(student, request));
    if (item !== undefined) return made(await question(files, dataset, item));
    if (topic !== undefined) return made({ topic: topic || null, level: null });
  }
  throw new Refusal("BAD_USER_INPUT", `Give either \`record\`, or \`${own.join("` and `")}\`.`);
}

/** A learner corrects one marked place, and not a whole text. A guided record has such a place already. */
function withMarkedError({ asked, source }: Posed, problem: EssayProblem, { guidance, mistake }: Request): Posed {
  if (!mistake && (problem.error || !guidance)) return { asked, source, mistake: source?.record.wrongAnswer };
  const marked = /^([^[\]]*)\[([^[\]]*)\]([^[\]]*)$/.exec(mistake ?? "");
  if (!marked) {
    const message = "Guidance needs a text with one error, whose wrong words are in brackets: She [go] home.";
    throw new Refusal("BAD_USER_INPUT", message, "mistake");
  }
  const [, before, wrong, after] = marked;
  const error = { before, wrong: wrong.trim(), after, type: null };
  return { asked: { ...asked, problem: { ...problem, error } }, source, mistake: before + wrong + after };
}

export async function pose(files: FileStore, dataset: Dataset, student: Student, request: Request): Promise<Posed> {
  const posed = await setProblem(files, dataset, student, request);
  const { problem } = posed.asked;
  if ("topic" in problem) return withMarkedError(posed, problem, request);
  const mistake = request.mistake && answerIn(request.mistake, problem);
  if (mistake === null) throw new Refusal("BAD_USER_INPUT", "The mistake is no legal move or option here.", "mistake");
  return { ...posed, mistake };
}

/** The move in UCI, the option's letter or the text that a person or a language model means. Null if there is none. */
export function answerIn(text: string, problem: Playable, mistake?: string): string | null {
  if ("fen" in problem) return readMove(text, problem.fen, mistake);
  if ("topic" in problem) return withoutThinking(text);
  return problem.options.length > 0 ? (readChoice(text, problem.options)?.letter ?? null) : text;
}
