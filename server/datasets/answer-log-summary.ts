import type { FileRef } from "../../core/jobs/protocol.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";

@ObjectType("What an answer log holds.")
export class AnswerLogSummary {
  @Field(() => Int, "Answers, of all its students.")
  answers!: number;

  @Field(() => Int, "Different questions.")
  items!: number;

  @Field(() => Int, "Different skills. Several that one question has count as one, which joins them.")
  skills!: number;

  @Field(() => String, "Why it has no real times, and so cannot show forgetting. Null if it has them.", NULLABLE)
  timeless!: string | null;

  file!: FileRef;

  /** The students' outside names, in the log's order. */
  names!: FileRef;
}
