import { Problem } from "../evaluations/problems.ts";
import { Field, Float, ID, InputType, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Simulator } from "../simulators/simulator.ts";
import { StudentRecord } from "../students/record-resolver.ts";

export const DEFAULT_ALTERNATIVES = 5;
export const MAX_SIMULATORS = 12;

@InputType("Who answers what. Give `record`, or for chess `fen` and `moves`, for math `item`, or for L2 `topic`.")
export class PlaygroundInput {
  @Field(() => ID, "The student.")
  studentId!: string;

  @Field(
    () => [ID],
    `Up to ${MAX_SIMULATORS}, of any experiments on the student's dataset. Unless given, those of the latest experiment that has any, but for models behind an endpoint.`,
    NULLABLE,
  )
  simulatorIds?: string[] | null;

  @Field(() => String, "The `key` of one of `studentRecords`.", NULLABLE)
  record?: string | null;

  @Field(() => String, "Chess: where `moves` begin. The start position unless given.", NULLABLE)
  fen?: string | null;

  @Field(() => String, "Chess: PGN, or bare moves in SAN or UCI. The student is to move after them.", NULLABLE)
  moves?: string | null;

  @Field(() => String, "Math: the `item` of one of `poolQuestions`.", NULLABLE)
  item?: string | null;

  @Field(() => String, "L2: what to write about.", NULLABLE)
  topic?: string | null;

  @Field(
    () => String,
    "What a tutor says. Each simulator is told that its answer was a mistake, and tries again.",
    NULLABLE,
  )
  guidance?: string | null;

  @Field(
    () => String,
    "The answer that `guidance` is about, for all simulators in place of each one's own. L2 needs a text with its wrong words in brackets, as in `She [go] home.`, unless `record` is a guided one.",
    NULLABLE,
  )
  mistake?: string | null;

  @Field(() => Int, `How many of the likeliest answers to list. ${DEFAULT_ALTERNATIVES} unless given.`, NULLABLE)
  alternatives?: number | null;
}

@ObjectType("An answer that a simulator could have given.")
class Alternative {
  @Field(() => String, "A move in UCI, an option's letter, or free text.")
  answer!: string;

  @Field(() => Float, "The simulator's own, out of all that it could answer.")
  probability!: number;
}

@ObjectType("One try at the problem.", "PlaygroundReply")
export class Reply {
  @Field(() => String, "A move in UCI, an option's letter, or free text. Null if `text` holds no answer.", NULLABLE)
  answer!: string | null;

  @Field(() => String, "What a language model wrote.", NULLABLE)
  text?: string;

  @Field(() => [Alternative], "Likeliest first, `answer` included. Empty where there are no probabilities.")
  alternatives!: Alternative[];
}

@ObjectType("What one simulator made of the problem.")
export class PlaygroundAnswer {
  @Field(() => Simulator, "The simulator.")
  simulator!: Simulator;

  @Field(() => String, "Why it cannot answer here. Null if it has answered.", NULLABLE)
  unavailable?: string;

  @Field(() => Reply, "Its answer before any guidance.", NULLABLE)
  unaided?: Reply;

  @Field(() => Reply, "Its answer after `guidance`. One that reads no guidance repeats itself.", NULLABLE)
  revised?: Reply;
}

@ObjectType("One problem, answered by several simulators as one student.")
export class Playground {
  @Field(() => Problem, "The problem as they saw it.")
  problem!: object;

  @Field(() => StudentRecord, "The record that the problem was taken from.", NULLABLE)
  source!: StudentRecord | null;

  @Field(() => [PlaygroundAnswer], "In the order asked for.")
  answers!: PlaygroundAnswer[];
}
