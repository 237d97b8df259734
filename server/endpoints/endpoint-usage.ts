import { Column, Entity, Unique } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, Float, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";

/** Counts are floats, because a large run's tokens pass GraphQL's 32-bit Int. */
@Entity("endpoint_usages")
@Unique(["jobId"])
@ObjectType("What one job has asked of a model endpoint, over all its attempts. Money is in the prices' currency.")
export class EndpointUsage extends Row {
  @References(() => Job)
  jobId!: string;

  @Column("text")
  @Field(() => String, "The endpoint's name.")
  endpoint!: string;

  @Column("text")
  @Field(() => String, "The model that the latest attempt asked for. All the job's answers are that model's.")
  model!: string;

  @Column("float8", { nullable: true })
  @Field(() => Float, "`cost` and `unconfirmedCost` together stay under this.", NULLABLE)
  spendingCap!: number | null;

  @Column("float8", { default: 0 })
  @Field(() => Float, "Requests sent, retries included.")
  requests!: number;

  @Column("float8", { default: 0 })
  @Field(() => Float, "Replies taken from the cache, at no cost.")
  cachedReplies!: number;

  @Column("float8", { default: 0 })
  @Field(() => Float, "As the endpoint reported them.")
  inputTokens!: number;

  @Column("float8", { default: 0 })
  @Field(() => Float, "As the endpoint reported them, reasoning included.")
  outputTokens!: number;

  @Column("float8", { default: 0 })
  @Field(() => Float, "Those tokens at the configured prices. 0 for an endpoint without prices.")
  cost!: number;

  @Column("float8", { default: 0 })
  @Field(() => Float, "The most that can be owed for requests that are in flight, or whose usage never came back.")
  unconfirmedCost!: number;
}
