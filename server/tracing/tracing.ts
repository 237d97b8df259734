import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity, VirtualColumn } from "typeorm";
import type { TracingSettings } from "../../core/tracing/settings.ts";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { JobStatus, statusOfJobs } from "../jobs/job-status.ts";

/** SQL for "this job is one of the tracing's": its own, or the import that it waits for. */
export const isTracingJob = (tracing: string): string =>
  `job."datasetId" = ${tracing}."datasetId" AND (job."tracingId" = ${tracing}.id OR job.kind = 'IMPORT')`;

export const tracingStatus = (tracing: string): string => statusOfJobs(isTracingJob(tracing));

@Entity("tracings")
@ObjectType("A cross-validation of knowledge-tracing models on one answer log.")
export class Tracing extends Row {
  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @VirtualColumn("text", { query: tracingStatus })
  @Field(() => JobStatus, "The status of its jobs taken together.")
  status!: JobStatus;

  @References(() => Dataset, { onDelete: "NO ACTION" })
  datasetId!: string;

  @Column("jsonb")
  @Field(() => GraphQLJSONObject, "What it was launched with, defaults included. See `TracingSettingsInput`.")
  settings!: TracingSettings;
}
