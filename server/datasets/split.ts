import type { FileRef } from "../../core/jobs/protocol.ts";
import { Field, Int, ObjectType } from "../graphql/decorators.ts";

@ObjectType("A set of records: the pool, or one student's training or test records.")
export class Split {
  @Field(() => Int, "Unaided answers.")
  singleTurn!: number;

  @Field(() => Int, "Mistakes with guidance and a correction.")
  guided!: number;

  file!: FileRef;
}
