import type { TracingMetric } from "../../core/tracing/summary.ts";
import { Field, Float, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";
import { Provenance } from "../graphql/provenance.ts";
import { TracingRun } from "./tracing-run.ts";

@ObjectType("A paired difference between two models on the same students, with its test.")
export class TracingContrast {
  @Field(() => String, "`auc`, `accuracy` or `loss`. A lower loss is better.")
  metric!: TracingMetric;

  @Field(() => String, "The model whose score comes first.")
  system!: string;

  @Field(() => String, "What is subtracted from it.")
  baseline!: string;

  @Field(() => Estimate, "With an interval over students that is not corrected for the other contrasts.")
  difference!: Estimate;

  @Field(() => Float, "Two-sided.")
  pValue!: number;

  @Field(() => Float, "After Holm's correction over the list that this contrast is in.")
  adjustedPValue!: number;

  @Field(() => Boolean, "Whether `adjustedPValue` is at most 0.05.")
  significant!: boolean;
}

@ObjectType("One model's figure on one data set in the SAKT-MI paper.")
class PublishedAuc {
  @Field(() => String, "The paper's data set.")
  dataset!: string;

  @Field(() => String, "The model, as the paper names it.")
  model!: string;

  @Field(() => Float, "The mean over folds.")
  auc!: number;

  @Field(() => Float, "The standard deviation over folds.")
  sd!: number;
}

@ObjectType("The SAKT-MI paper's figures. They are for orientation, and are never tested against yours.")
class PublishedTracing {
  @Field(() => Provenance, "Always PUBLISHED.")
  provenance!: Provenance;

  @Field(() => String, "Where the figures come from.")
  source!: string;

  @Field(() => [PublishedAuc], "One row per data set and model.")
  rows!: PublishedAuc[];
}

@ObjectType("A tracing's models side by side.")
export class TracingComparison {
  @Field(() => Provenance, "Where the figures come from.")
  provenance!: Provenance;

  @Field(() => Boolean, "False while runs are outstanding. Adjusted p-values can change until it is true.")
  complete!: boolean;

  @Field(() => String, "The model that the others are set against. Null until one has succeeded.", NULLABLE)
  reference!: string | null;

  @Field(() => [TracingRun], "The runs that have succeeded, the reference first.")
  systems!: TracingRun[];

  @Field(() => [TracingContrast], "On each metric: the reference against each other model, and sakt-mi against sakt.")
  contrasts!: TracingContrast[];

  @Field(() => String, "Which differences in AUC can be told from noise, in plain words.")
  verdict!: string;

  @Field(() => [String], "What a reader should know about the data, the protocol and the runs.")
  notes!: string[];

  @Field(() => PublishedTracing, "The paper's figures.")
  published!: PublishedTracing;
}
