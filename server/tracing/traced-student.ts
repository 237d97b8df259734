import type { FileRef } from "../../core/jobs/protocol.ts";
import type { AnswerLog, History } from "../../core/tracing/answer-log.ts";
import { Field, Float, ID, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Provenance } from "../graphql/provenance.ts";

@ObjectType("A student of an answer log.")
export class LoggedStudent {
  @Field(() => String, "Made from their place in the log, such as S01, or S0001 among thousands.")
  pseudonym!: string;

  @Field(() => String, "Their name in the files. Leads only.", NULLABLE)
  outsideName!: string | null;
}

@ObjectType("A student, as seen by a model that was trained without them.")
export class TracedStudent extends LoggedStudent {
  @Field(() => ID, "Unique to the student and the trained model.")
  id!: string;

  @Field(() => String, "The model.")
  model!: string;

  @Field(() => Int, "The fold that held them out, whose trained model answers.")
  fold!: number;

  @Field(() => Provenance, "What the figures count as.")
  provenance!: Provenance;

  @Field(() => Int, "How many answers the model reads. The paper's protocol leaves out repeats.")
  answerCount!: number;

  @Field(() => Int, "How many windows those answers are cut into.")
  windowCount!: number;

  windowLength!: number;
  log!: AnswerLog;
  history!: History;
  weights!: FileRef;
}

@ObjectType("An item of an answer log.")
export class TracedQuestion {
  @Field(() => String, "As the files name it.")
  item!: string;

  @Field(() => String, "Its skill, or its skills joined.")
  skill!: string;
}

@ObjectType("One of a student's answers.")
export class TracedAnswer extends TracedQuestion {
  @Field(() => Int, "Its place among their answers, from 1.")
  number!: number;

  @Field(() => Float, "Days since their first answer. 0 in a log without real times.")
  day!: number;

  @Field(() => Boolean, "Whether it was right.")
  correct!: boolean;
}

@ObjectType("The chance of a right answer, were one of a skill's items asked next.")
class MasteryPoint {
  @Field(() => Int, "How many answers the student had given, on any skill.")
  number!: number;

  @Field(() => Float, "The day of the last of them.")
  day!: number;

  @Field(() => Float, "The mean over the same few items at every point.")
  chance!: number;
}

@ObjectType("How a student's grasp of one skill changed, in the model's eyes.")
export class SkillMastery {
  @Field(() => String, "The skill.")
  skill!: string;

  @Field(() => [MasteryPoint], "At moments spread evenly over their answers.")
  points!: MasteryPoint[];

  @Field(() => [TracedAnswer], "Their own answers on this skill.")
  answers!: TracedAnswer[];
}

@ObjectType("A map's row r is for predicting `answers[r + 1]`, and has a cell for each answer before that one.")
export class AttentionMaps {
  @Field(() => [TracedAnswer], "The window's answers.")
  answers!: TracedAnswer[];

  @Field(() => [[Float]], "1 / (1 + days^decay). Null for a model without a forgetting map.", NULLABLE)
  decay!: number[][] | null;

  @Field(() => [[Float]], "Attention from dot products alone, as a mean over heads. Null for a baseline.", NULLABLE)
  original!: number[][] | null;

  @Field(() => [[Float]], "Attention once the decay has been joined to it. Null where `decay` is.", NULLABLE)
  reconstructed!: number[][] | null;
}

@ObjectType("The chance of a right answer after a pause.")
export class DelayedChance {
  @Field(() => Float, "Days after the student's last answer.")
  delayDays!: number;

  @Field(() => Float, "From 0 to 1.")
  chance!: number;
}
