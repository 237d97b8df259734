import { Column, Entity, VirtualColumn } from "typeorm";
import type { Axis } from "../../core/experiments/grid.ts";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Field, Int, ObjectType } from "../graphql/decorators.ts";
import { isImportFor, JobStatus, statusOfJobs } from "../jobs/job-status.ts";

export const sweepStatus = (sweep: string): string =>
  statusOfJobs(
    `${isImportFor(sweep)} OR job."experimentId" = ANY(ARRAY(SELECT id FROM experiments WHERE "sweepId" = ${sweep}.id))`,
  );

@Entity("sweeps")
@ObjectType("Experiments on one dataset that differ only in their seeds and in some of their recipe's settings.")
export class Sweep extends Row {
  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @Column("text")
  @Field(() => String, "What it is meant to find out. May be empty.")
  question!: string;

  @VirtualColumn("text", { query: sweepStatus })
  @Field(() => JobStatus, "The status of its experiments' jobs taken together.")
  status!: JobStatus;

  @References(() => Dataset)
  datasetId!: string;

  @Column("jsonb")
  axes!: Axis[];

  @Column("int", { array: true })
  @Field(() => [Int], "Each point of the grid has one experiment for each of these.")
  seeds!: number[];
}
