import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity, VirtualColumn } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { isImportFor, JobStatus, statusOfJobs } from "../jobs/job-status.ts";
import { Sweep } from "../sweeps/sweep.ts";

/** SQL for "this job is one of the experiment's": its own, or the import that it waits for. */
export const isJobOf = (experiment: string): string =>
  `(job."experimentId" = ${experiment}.id OR ${isImportFor(experiment)})`;

export const experimentStatus = (experiment: string): string => statusOfJobs(isJobOf(experiment));

@Entity("experiments")
@ObjectType("A question, with the jobs and runs that answer it.")
export class Experiment extends Row {
  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @Column("text")
  @Field(() => String, "What it is meant to find out. May be empty.")
  question!: string;

  @VirtualColumn("text", { query: experimentStatus })
  @Field(() => JobStatus, "The status of its jobs taken together.")
  status!: JobStatus;

  @References(() => Dataset, { onDelete: "NO ACTION" })
  datasetId!: string;

  @Column("text", { nullable: true })
  @Field(() => String, "The recipe that it was launched with. Null if it trains nothing.", NULLABLE)
  recipeName!: string | null;

  @Column("jsonb", { nullable: true })
  @Field(() => GraphQLJSONObject, "That recipe's settings at the launch, with any changes.", NULLABLE)
  settings!: object | null;

  @Column("text")
  @Field(() => String, "The scoring protocol of its runs, unless they are scored again.")
  protocol!: string;

  @Column("int")
  @Field(() => Int, "The same dataset, settings and seed give the same results.")
  seed!: number;

  @Column("uuid", { array: true, default: "{}" })
  priorIds!: string[];

  /** Null for all that its recipe and domain have. */
  @Column("text", { array: true, nullable: true })
  simulatorNames!: string[] | null;

  @References(() => Sweep, { nullable: true })
  sweepId!: string | null;

  @Column("boolean", { default: false })
  @Field(() => Boolean, "Whether it is the demo that `removeDemo` deletes.")
  isDemo!: boolean;
}
