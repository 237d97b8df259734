import { Column, Entity, Generated, Index, VirtualColumn } from "typeorm";
import type { ImportInput, ImportOptions } from "../../core/jobs/import.ts";
import type { Domain } from "../../core/records.ts";
import { Row } from "../database/row.ts";
import { defineEnum, Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { Provenance } from "../graphql/provenance.ts";
import { JobStatus, statusOfJobs } from "../jobs/job-status.ts";
import { AnswerLogSummary } from "./answer-log-summary.ts";
import { ImportReport } from "./import-report.ts";
import { Split } from "./split.ts";

export const DatasetKind = defineEnum("DatasetKind", "What a dataset holds, and so what it is good for.", {
  RECORDS: "A pool and each student's training and test sets, for experiments.",
  ANSWER_LOG: "Who answered what, when, and whether they were right, for knowledge tracing.",
});
export type DatasetKind = keyof typeof DatasetKind;

export const datasetStatus = (dataset: string): string =>
  statusOfJobs(`job."datasetId" = ${dataset}.id AND job.kind = 'IMPORT'`);

@Entity("datasets")
@ObjectType(
  "Records split into a pool and each student's training and test sets, or an answer log. Only an erasure changes it.",
)
export class Dataset extends Row {
  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @Column("text", { default: "RECORDS" })
  @Field(() => DatasetKind, "Whether it holds records or is an answer log.")
  kind!: DatasetKind;

  @Column("text")
  @Field(() => DomainEnum, "What its records are about. An answer log has MATH, whatever its subject.")
  domain!: Domain;

  @Column("text")
  @Field(() => Provenance, "What figures measured on it count as.")
  provenance!: Provenance;

  @VirtualColumn("text", { query: datasetStatus })
  @Field(() => JobStatus, "The status of its import.")
  status!: JobStatus;

  /** Shared by all the versions of a dataset. */
  @Column("uuid")
  @Generated("uuid")
  @Index()
  seriesId!: string;

  @Column("int", { default: 1 })
  @Field(() => Int, "Counts from 1. New records make a new dataset with the next number.")
  version!: number;

  @Column("text")
  sourceKind!: ImportInput["source"]["kind"];

  @Column("uuid", { array: true })
  uploadIds!: string[];

  @Column("jsonb")
  options!: ImportOptions;

  @Column("text", { nullable: true })
  @Field(() => String, "SHA-256 of its records. The same files and options give the same hash.", NULLABLE)
  contentHash!: string | null;

  @Column("text", { nullable: true })
  @Field(() => String, "The same over its test records alone. Runs can be paired only where this is equal.", NULLABLE)
  testHash!: string | null;

  @Column("jsonb", { nullable: true })
  @Field(() => ImportReport, "Null until the import has succeeded.", NULLABLE)
  report!: ImportReport | null;

  @Column("jsonb", { nullable: true })
  @Field(() => Split, "The records that stage 1 trains on. Null until the import has succeeded.", NULLABLE)
  pool!: Split | null;

  @Column("jsonb", { nullable: true })
  @Field(
    () => AnswerLogSummary,
    "For an answer log whose import has succeeded. It has no pool and no `students`.",
    NULLABLE,
  )
  answerLog!: AnswerLogSummary | null;

  @Column("int", { default: 0 })
  @Field(() => Int, "How many students it has.")
  studentCount!: number;
}

export type NewDataset = Pick<Dataset, "name" | "domain" | "sourceKind" | "provenance" | "uploadIds" | "options"> &
  Partial<Pick<Dataset, "kind" | "seriesId" | "version">>;
