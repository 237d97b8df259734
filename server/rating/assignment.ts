import { Column, Entity, Unique } from "typeorm";
import type { Answers } from "../../core/studies/answers.ts";
import { Annotator } from "../annotators/annotator.ts";
import { References, Row } from "../database/row.ts";
import { defineEnum, Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Study } from "../studies/study.ts";
import { StudyItem } from "../studies/study-item.ts";

export const AssignmentStatus = defineEnum(
  "AssignmentStatus",
  "What has become of an item that an annotator was given.",
  {
    HELD: "They have not answered yet.",
    RATED: "They rated it.",
    SKIPPED: "They passed it over, and it returned to the queue.",
    RELEASED: "They left it for too long, and others rated it.",
  },
);
export type AssignmentStatus = keyof typeof AssignmentStatus;

/** Annotators never get this type, which leads to the condition. They get a RatingTask. */
@Entity("assignments")
@Unique(["annotatorId", "itemId"])
@Unique(["annotatorId", "number"])
@ObjectType("One item in one annotator's hands, with their rating.")
export class Assignment extends Row {
  @References(() => Study)
  studyId!: string;

  @References(() => StudyItem)
  itemId!: string;

  @References(() => Annotator)
  annotatorId!: string;

  @Column("int")
  @Field(() => Int, "Its place in the annotator's order, from 1.")
  number!: number;

  @Column("text")
  @Field(() => AssignmentStatus, "What has become of it.")
  status!: AssignmentStatus;

  /** While HELD, it takes one of the item's places until then. */
  @Column("timestamptz", { nullable: true })
  heldUntil!: Date | null;

  @Column("jsonb", { nullable: true })
  draft!: Answers | null;

  @Column("jsonb", { nullable: true })
  answers!: Answers | null;

  @Column("text", { nullable: true })
  @Field(() => String, "Why they skipped it.", NULLABLE)
  skipReason!: string | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, "From being given the item to their first answer, breaks included.", NULLABLE)
  seconds!: number | null;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When they last answered.", NULLABLE)
  submittedAt!: Date | null;

  @Column("int", { default: 0 })
  @Field(() => Int, "How often they went back and changed their rating.")
  corrections!: number;
}
