import { Column, Entity, Index } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Tracing } from "../tracing/tracing.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { JobKind } from "./job-kind.ts";
import { JobStatus } from "./job-status.ts";

export const StopCause = defineEnum("StopCause", "Why an attempt ended without a result.", {
  BAD_INPUT: "The files or settings are at fault. The same attempt would fail again.",
  ERROR: "The job's code raised an error.",
  OUT_OF_MEMORY: "The memory of a GPU or of the machine was too small.",
  TIMED_OUT: "It reached its time limit.",
  PREEMPTED: "The cluster took its place for other work. By default it is queued again, up to 20 times.",
  LOST: "The runner or its node died or fell silent. By default it is queued again, twice at most.",
  INTERRUPTED: "It was given up through no fault of its own, as when a temporary server stops. It is queued again.",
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

  @References(() => Tracing, { nullable: true })
  tracingId!: string | null;

  @References(() => TutorTraining, { nullable: true })
  tutorTrainingId!: string | null;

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
  @Field(() => String, "What it is doing or waiting for, or why it was skipped.", NULLABLE)
  phase!: string | null;

  @Column("int", { default: 0 })
  @Field(() => Int, "How many times it has been handed to its executor. The log says how each attempt ended.")
  attempt!: number;

  /** How often each cause has ended an attempt since someone last queued it. */
  @Column("jsonb", { default: {} })
  stops!: Partial<Record<StopCause, number>>;

  @Column("text", { default: "local" })
  @Field(() => String, "The executor that runs it.")
  executor!: string;

  @Column("int", { default: 0 })
  @Field(() => Int, "How many GPUs it is given.")
  gpus!: number;

  @Column("int", { default: 0 })
  @Field(() => Int, "Higher goes first.")
  priority!: number;

  @Column("int", { nullable: true })
  @Field(() => Int, "How long an attempt may run.", NULLABLE)
  timeLimitMinutes!: number | null;

  /** Set from when an attempt is handed to the executor until it ends. */
  @Column("uuid", { nullable: true, unique: true })
  dispatchId!: string | null;

  @Column("json", { nullable: true, select: false })
  checkpoint!: object | null;

  @Column("uuid", { array: true, default: "{}", select: false })
  checkpointFileIds!: string[];

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When it last stored a checkpoint, from which another attempt would go on.", NULLABLE)
  checkpointedAt!: Date | null;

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

  /** Whether it takes the result of a job with the same fingerprint, if there is one, and does not run. */
  @Column("boolean", { default: false })
  mayReuse!: boolean;

  @Column("text", { nullable: true })
  @Index()
  fingerprint!: string | null;

  /** Kept only with a fingerprint. */
  @Column("json", { nullable: true, select: false })
  result!: object | null;

  @References(() => Job, { nullable: true, onDelete: "SET NULL" })
  reusedFromId!: string | null;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When the latest attempt began.", NULLABLE)
  startedAt!: Date | null;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When it reached its final status.", NULLABLE)
  finishedAt!: Date | null;
}
