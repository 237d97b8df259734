/** Each domain's problem, as the API shows it. */
import type { ChessProblem as Position } from "../../core/domains/chess/problem.ts";
import type { EssayProblem as Essay } from "../../core/domains/l2/problem.ts";
import type { MathProblem as Question } from "../../core/domains/math/problem.ts";
import type { Domain } from "../../core/records.ts";
import { defineUnion, Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";

@ObjectType("A position that the student had to move in. Moves are in UCI notation.")
class ChessProblem implements Pick<Position, "fen" | "ply" | "lastMoves"> {
  @Field(() => String, "The position.")
  fen!: string;

  @Field(() => Int, "Half-moves played before it.")
  ply!: number;

  @Field(() => [String], "Up to the last seven half-moves, oldest first.")
  lastMoves!: string[];
}

@ObjectType("One of a question's choices.")
class MathOption {
  @Field(() => String, "What answers call it.")
  letter!: string;

  @Field(() => String, "Empty where the source says only which option was chosen.")
  text!: string;
}

@ObjectType("A mathematics question. Answers are an option's letter, or free text where it has no options.")
class MathProblem implements Pick<Question, "item" | "skills" | "question" | "options" | "key" | "revisedOptions"> {
  @Field(() => String, "Its name within the dataset.")
  item!: string;

  @Field(() => [String], "What it tests.")
  skills!: string[];

  @Field(() => String, "Its text, where the source has it.", NULLABLE)
  question!: string | null;

  @Field(() => [MathOption], "The choices.")
  options!: MathOption[];

  @Field(() => String, "The right answer, where the source gives it.", NULLABLE)
  key!: string | null;

  @Field(() => [MathOption], "Guided records: the choices as the tutor's turn letters them, if that differs.", NULLABLE)
  revisedOptions?: MathOption[];
}

@ObjectType("An error in a learner's text, with the words around it.")
class EssayError {
  @Field(() => String, "The words before it.")
  before!: string;

  @Field(() => String, "The error. Empty where a word is missing.")
  wrong!: string;

  @Field(() => String, "The words after it.")
  after!: string;

  @Field(() => String, "Its kind, where the source names one.", NULLABLE)
  type!: string | null;
}

@ObjectType("Something to write in a second language, or an error to correct in it.")
class EssayProblem implements Pick<Essay, "topic" | "level" | "error"> {
  @Field(() => String, "What to write about.", NULLABLE)
  topic!: string | null;

  @Field(() => String, "The learner's level.", NULLABLE)
  level!: string | null;

  @Field(() => EssayError, "Guided records: the error.", NULLABLE)
  error?: EssayError;
}

const PROBLEM_TYPES = { chess: ChessProblem, l2: EssayProblem, math: MathProblem } satisfies Record<Domain, unknown>;

export const Problem = defineUnion("Problem", "What a student faced.", Object.values(PROBLEM_TYPES));

/** A union is told apart by class. */
export const typedProblem = (domain: Domain, problem: unknown): object =>
  Object.assign(new PROBLEM_TYPES[domain](), problem);
