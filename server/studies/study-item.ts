import { Column, Entity, Unique } from "typeorm";
import type { Expectation } from "../../core/studies/attention-check.ts";
import { References, Row } from "../database/row.ts";
import { Field, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Condition } from "./condition.ts";
import { Study } from "./study.ts";
import { StudyPosition } from "./study-position.ts";

@Entity("study_items")
@Unique(["positionId", "conditionId"])
@ObjectType("One condition's response to one position, or an attention check.")
export class StudyItem extends Row {
  @References(() => Study)
  studyId!: string;

  @References(() => StudyPosition)
  positionId!: string;

  /** An attention check has `expected` instead. */
  @References(() => Condition, { nullable: true })
  conditionId!: string | null;

  @Column("jsonb", { nullable: true })
  expected!: Expectation | null;

  /** Given when the study opens. Orders are drawn from it, so that they follow from the seed and not from ids. */
  @Column("int", { default: 0 })
  number!: number;

  @Column("text", { nullable: true })
  @Field(() => String, "The guidance mode, where the source names one.", NULLABLE)
  mode!: string | null;

  @Column("text", { array: true })
  @Field(() => [String], "The guidance, cut into the sentences that annotators can mark.")
  sentences!: string[];
}
