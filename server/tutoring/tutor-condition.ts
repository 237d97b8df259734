import { Column, Entity } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { Trained } from "../../core/jobs/training.ts";
import type { Check } from "../../core/jobs/tutoring.ts";
import type { ConditionName } from "../../core/tutoring/conditions.ts";
import { References, Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { Student } from "../students/student.ts";
import { TutorTraining } from "./tutor-training.ts";

@Entity("tutor_conditions")
@ObjectType("A tutor with the reward that it was trained on.")
export class TutorCondition extends Row {
  @References(() => TutorTraining)
  trainingId!: string;

  @Column("text")
  @Field(() => String, "`tutor-no-rl`, `tutor-gpt` or `tutor-studentsim`.")
  name!: ConditionName;

  @References(() => Job)
  trainJobId!: string;

  @References(() => Job)
  checkJobId!: string;

  @Column("jsonb", { nullable: true })
  trained!: Trained | null;
}

/** How one condition did on one student's held-out mistakes. */
@Entity("tutor_results")
export class TutorResult extends Row {
  @References(() => TutorCondition)
  conditionId!: string;

  @References(() => Student)
  studentId!: string;

  @Column("jsonb")
  rollouts!: FileRef;

  @Column("int")
  positions!: number;

  @Column("jsonb")
  means!: Record<Check, number>;
}
