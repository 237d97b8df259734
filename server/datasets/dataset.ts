import { Column, Entity, VirtualColumn } from "typeorm";
import type { ImportInput, ImportOptions } from "../../core/jobs/import.ts";
import type { Domain } from "../../core/records.ts";
import { Row } from "../database/row.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { Provenance } from "../graphql/provenance.ts";
import { JobStatus, statusOfJobs } from "../jobs/job-status.ts";
import { ImportReport } from "./import-report.ts";
import { Split } from "./split.ts";

export const datasetStatus = (dataset: string): string =>
  statusOfJobs(`job."datasetId" = ${dataset}.id AND job.kind = 'IMPORT'`);

@Entity("datasets")
@ObjectType("Records split into a pool and each student's training and test sets. It never changes once imported.")
export class Dataset extends Row {
  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @Column("text")
  @Field(() => DomainEnum, "What its records are about.")
  domain!: Domain;

  @Column("text")
  @Field(() => Provenance, "What figures measured on it count as.")
  provenance!: Provenance;

  @VirtualColumn("text", { query: datasetStatus })
  @Field(() => JobStatus, "The status of its import.")
  status!: JobStatus;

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

  @Column("int", { default: 0 })
  @Field(() => Int, "How many students it has.")
  studentCount!: number;
}
