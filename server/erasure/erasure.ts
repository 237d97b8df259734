import { Column, Entity } from "typeorm";
import type { Domain } from "../../core/records.ts";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { Job } from "../jobs/job.ts";

@ObjectType("How often a name occurs in one kind of text.")
export class Mention {
  @Field(() => String, "A table and its column, such as `experiments.question`.")
  place!: string;

  @Field(() => Int, "How many rows.")
  rows!: number;
}

@ObjectType("What one dataset holds of a person, or held until they were erased.")
export class Holding {
  datasetId!: string;

  @Field(() => [String], "What they are called there. Empty if they are only in its pool or its files.")
  pseudonyms!: string[];

  @Field(() => Int, "Their unaided answers as a student. The guided records made from those go with them.")
  answers!: number;

  @Field(() => Int, "Their unaided answers in the pool. Null if the pool does not say whose it holds.", NULLABLE)
  poolAnswers!: number | null;

  @Field(() => Int, "Their own adapters.")
  adapters!: number;

  @Field(() => Int, "Their results in evaluations and tutor checks, each with its predictions.")
  results!: number;

  @Field(() => Int, "Positions of theirs in rating studies, each with its ratings.")
  studyPositions!: number;

  @Field(() => Int, "The dataset's cached replies. All of them go, as the cache cannot tell whom a reply is about.")
  cachedReplies!: number;

  @Field(() => [String], "The jobs that learned from them, or from what did. What these made is deleted.")
  withdrawnJobs!: string[];
}

/** Until it is lifted it is also the tombstone that imports look for. */
@Entity("erasures")
@ObjectType("The receipt for erasing one person. It holds no name.")
export class Erasure extends Row {
  @Column("text")
  @Field(() => DomainEnum, "The domain in which the name was erased.")
  domain!: Domain;

  /** Null once lifted. */
  @Column("text", { nullable: true })
  personHash!: string | null;

  @Column("text")
  @Field(() => String, "Who asked for it.")
  requestedBy!: string;

  @Column("uuid", { array: true })
  sparedDatasetIds!: string[];

  @Column("int")
  @Field(() => Int, "How many uploaded files were deleted.")
  uploads!: number;

  @Column("jsonb", { nullable: true })
  @Field(() => [Mention], "Where the name was replaced. Null if it is too short to search text for.", NULLABLE)
  scrubbed!: Mention[] | null;

  @Column("jsonb")
  remaining!: Mention[];

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When the last of it had left the disk. Null until then.", NULLABLE)
  completedAt!: Date | null;

  @Column("bigint", { default: 0 })
  @Field(() => Float, "The bytes of files and dead rows that were deleted while it was under way.")
  freedBytes!: number;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When a lead let imports take this name again, if one has.", NULLABLE)
  liftedAt!: Date | null;
}

/** An erasure's work on one dataset. */
@Entity("erasure_steps")
export class ErasureStep extends Row {
  @References(() => Erasure)
  erasureId!: string;

  @References(() => Dataset, { nullable: true, onDelete: "SET NULL" })
  datasetId!: string | null;

  @References(() => Job, { nullable: true, onDelete: "SET NULL" })
  jobId!: string | null;

  /** Null until its job has succeeded. */
  @Column("jsonb", { nullable: true })
  removed!: Holding | null;
}

/** A job that has to run again before its experiment is whole. */
@Entity("withdrawals")
export class Withdrawal extends Row {
  @References(() => Job)
  jobId!: string;
}
