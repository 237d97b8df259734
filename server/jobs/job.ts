import { Column, Entity, Index } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { JobStatus } from "./job-status.ts";

export const JobKind = defineEnum("JobKind", "What a job does.", {
  IMPORT: "Turns files into a dataset.",
  TRAIN_POOLED: "Stage 1: trains on the pool.",
  TRAIN_NAIVE: "Trains the baseline that sees neither the student nor the guidance.",
  TRAIN_STUDENTS: "Stage 2: trains an adapter for each student.",
  EVALUATE: "Has one simulator answer every student's test records.",
});
export type JobKind = keyof typeof JobKind;

export const StopCause = defineEnum("StopCause", "Why an attempt ended without a result.", {
  BAD_INPUT: "The files or settings are at fault. The same attempt would fail again.",
  ERROR: "The job's code raised an error.",
  LOST: "The runner died or fell silent. The job is queued again, up to three attempts in a row.",
  INTERRUPTED: "The server was stopped. The job is queued again.",
  CANCELLED: "Someone stopped it.",
});
export type StopCause = keyof typeof StopCause;

@Entity("jobs")
@ObjectType("A unit of work, with dependencies, attempts, a log and curves.")
export class Job extends Row {
  @Column("text")
  @Field(() => JobKind, "What it does.")
  kind!: JobKind;

  @Column("text")
  @Field(() => String, "A few words on what it does.")
  name!: string;

  @References(() => Dataset)
  datasetId!: string;

  @References(() => Experiment, { nullable: true })
  experimentId!: string | null;

  @Column("uuid", { array: true })
  dependencyIds!: string[];

  @Column("text", { default: "QUEUED" })
  @Index()
  @Field(() => JobStatus, "Where it stands.")
  status!: JobStatus;

  @Column("float8", { default: 0 })
  @Field(() => Float, "How far this attempt has come, from 0 to 1.")
  progress!: number;

  @Column("text", { nullable: true })
  @Field(() => String, "What it is doing now, or why it was skipped.", NULLABLE)
  phase!: string | null;

  @Column("int", { default: 0 })
  @Field(() => Int, "How many times it has been started. The log says how each attempt ended.")
  attempt!: number;

  @Column("int", { default: 0 })
  lostInARow!: number;

  @Column("text", { nullable: true })
  @Field(() => StopCause, "Why the latest attempt ended without a result.", NULLABLE)
  stopCause!: StopCause | null;

  @Column("text", { nullable: true })
  error!: string | null;

  /** Set only while it runs, so a runner that has been replaced can write nothing. */
  @Column("text", { nullable: true, unique: true })
  secretHash!: string | null;

  @Column("timestamptz", { nullable: true })
  heartbeatAt!: Date | null;

  @Column("uuid", { array: true, default: "{}", select: false })
  readableFileIds!: string[];

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When the latest attempt began.", NULLABLE)
  startedAt!: Date | null;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When it reached its final status.", NULLABLE)
  finishedAt!: Date | null;
}
