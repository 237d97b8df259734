import { Check, Column, Entity, ForeignKey, Index, PrimaryGeneratedColumn, VirtualColumn } from "typeorm";
import type { JsonDouble } from "../../core/tracking/points.ts";
import { References, Row } from "../database/row.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { endOfRun, type ReportedStatus, statusOfRun, TrackedRunStatus } from "./run-status.ts";

export const MAX_SUMMARY_BYTES = 2_000_000;

/** What MLflow calls an experiment: a name that groups runs. Number 0 is its "Default". */
@Entity("tracked_experiments")
export class TrackedExperiment {
  @PrimaryGeneratedColumn()
  id!: number;

  @Column("timestamptz", { default: () => "now()" })
  createdAt!: Date;

  @Column("text", { unique: true })
  name!: string;

  @Column("jsonb", { default: {} })
  tags!: Record<string, string>;
}

const experimentNameOf = (run: string): string =>
  `(SELECT label.name FROM tracked_experiments label WHERE label.id = ${run}."experimentId")`;

/** All but its history is in this one row, so that one statement writes a batch and one scan answers a search. */
@Entity("tracked_runs")
@Check(
  "tracked_runs_size",
  `greatest(pg_column_size("latestPoints"), pg_column_size("paramValues"), pg_column_size("tagValues")) <= ${MAX_SUMMARY_BYTES}`,
)
@ObjectType("What a script has logged through MLflow's tracking API.")
export class TrackedRun extends Row {
  @Column("int")
  @ForeignKey(() => TrackedExperiment)
  @Index()
  experimentId!: number;

  @VirtualColumn("text", { query: experimentNameOf })
  @Field(() => String, "The MLflow experiment that it was logged under. That is a label, and not an `Experiment`.")
  experimentName!: string;

  @References(() => Job, { nullable: true })
  jobId!: string | null;

  @Column("int", { nullable: true })
  @Field(() => Int, "The attempt of its job that last wrote to it.", NULLABLE)
  attempt!: number | null;

  @Column("text")
  @Field(() => String, "What its script calls it.")
  name!: string;

  @Column("text")
  @Field(() => String, "The name of the token or job that made it.")
  loggedBy!: string;

  @VirtualColumn("text", { query: (run) => `SELECT ${statusOfRun(run)}` })
  @Field(() => TrackedRunStatus, "Where it stands. Its job, if it has one, overrules its script.")
  status!: TrackedRunStatus;

  @Column("text", { default: "RUNNING" })
  @Field(() => TrackedRunStatus, "What its script last said.")
  reportedStatus!: ReportedStatus;

  @Column("bigint")
  startTime!: number;

  /** As its script reported it. */
  @Column("bigint", { nullable: true })
  endTime!: number | null;

  @VirtualColumn("bigint", { query: (run) => `SELECT ${endOfRun(run)}` })
  end!: number | null;

  @Column("timestamptz", { default: () => "now()" })
  @Field(() => Date, "When its script last logged anything.")
  heardAt!: Date;

  /** What has yet to be gathered into chunks. */
  @Column("int", { default: 0 })
  looseBatches!: number;

  @Column("int", { default: 0 })
  loosePoints!: number;

  /** As arrays, which PostgreSQL compares member by member. */
  @Column("jsonb", { default: {} })
  latestPoints!: Record<string, [step: number, timestamp: number, value: JsonDouble]>;

  /** Every value that each param has had, the present one last. */
  @Column("jsonb", { default: {} })
  paramValues!: Record<string, string[]>;

  @Column("jsonb")
  tagValues!: Record<string, string>;
}
