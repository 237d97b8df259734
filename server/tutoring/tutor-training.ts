import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity, VirtualColumn } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { EpisodeSet, GateSet } from "../../core/jobs/tutoring.ts";
import type { TutorRecipe } from "../../core/tutoring/recipe.ts";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { JobStatus, statusOfJobs } from "../jobs/job-status.ts";
import { Study } from "../studies/study.ts";
import { Episodes, Gates } from "./training-parts.ts";

export const tutorTrainingStatus = (training: string): string => statusOfJobs(`job."tutorTrainingId" = ${training}.id`);

@Entity("tutor_trainings")
@ObjectType("Tutor conditions that are trained from one start, with the same settings and seed.")
export class TutorTraining extends Row {
  @References(() => Experiment)
  experimentId!: string;

  /** The simulator's. Null for the pooled one of the experiment, which may not have been trained at the launch. */
  @Column("uuid", { nullable: true })
  adapterId!: string | null;

  @References(() => Study, { nullable: true, onDelete: "SET NULL" })
  studyId!: string | null;

  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @VirtualColumn("text", { query: tutorTrainingStatus })
  @Field(() => JobStatus, "The status of its jobs taken together.")
  status!: JobStatus;

  @Column("text")
  @Field(() => String, "The recipe that it was launched with.")
  recipeName!: string;

  @Column("jsonb")
  @Field(() => GraphQLJSONObject, "That recipe's settings as they were at the launch.")
  settings!: TutorRecipe;

  @Column("int")
  @Field(() => Int, "Decides the start, the gates and the rollouts, but not which positions are used.")
  seed!: number;

  @Column("text", { nullable: true })
  @Field(() => String, "The endpoint that plays the student for `tutor-gpt`. Null without that condition.", NULLABLE)
  endpoint!: string | null;

  @Column("jsonb", { nullable: true })
  @Field(() => Episodes, "Its positions, once they are scored.", NULLABLE)
  episodes!: EpisodeSet | null;

  @Column("jsonb", { nullable: true })
  @Field(() => Gates, "The reward's gates, once they are trained. Null too if the recipe has none.", NULLABLE)
  gates!: GateSet | null;

  @Column("jsonb", { nullable: true })
  auditor!: FileRef | null;

  /** The demo's study is opened as soon as it is drafted. */
  @Column("boolean", { default: false })
  isDemo!: boolean;
}
