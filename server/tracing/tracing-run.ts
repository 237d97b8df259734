import { Column, Entity, VirtualColumn } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { FoldScores } from "../../core/jobs/tracing.ts";
import type { TracingModel } from "../../core/tracing/settings.ts";
import type { Interval, TracingMetric } from "../../core/tracing/summary.ts";
import { References, Row } from "../database/row.ts";
import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";
import { Job } from "../jobs/job.ts";
import { JobStatus, statusOfJobs } from "../jobs/job-status.ts";
import { Tracing } from "./tracing.ts";

export type PairedDifference = Interval & { p: number };

@ObjectType("A mean over folds. Its 95% interval is over the `n` students who were scored.")
class FoldMean extends Estimate {
  @Field(() => Float, "The standard deviation over the folds.")
  sd!: number;
}

@ObjectType("The held-out answers whose predicted chance fell in one tenth of the range.")
class CalibrationBin {
  @Field(() => Float, "Their mean predicted chance.")
  predicted!: number;

  @Field(() => Float, "The share of them that were right.")
  observed!: number;

  @Field(() => Int, "How many there are.")
  answers!: number;
}

@ObjectType("One model's scores on the students whom it was not trained on.")
class TracingMetrics {
  @Field(() => FoldMean, "The area under the ROC curve.")
  auc!: FoldMean;

  @Field(() => FoldMean, "The share of answers on the predicted side of one half.")
  accuracy!: FoldMean;

  @Field(() => FoldMean, "Cross-entropy per answer. Lower is better.")
  loss!: FoldMean;

  @Field(() => Int, "How many answers were scored, over all folds.")
  answers!: number;

  @Field(() => [CalibrationBin], "Predicted chances against what happened.")
  calibration!: CalibrationBin[];
}

const runStatus = (run: string): string =>
  statusOfJobs(`job.id IN (SELECT "jobId" FROM tracing_folds WHERE "runId" = ${run}.id)`);

@Entity("tracing_runs")
@ObjectType("One model of a tracing, over all its folds.")
export class TracingRun extends Row {
  @References(() => Tracing)
  tracingId!: string;

  @Column("text")
  @Field(() => String, "The model.")
  name!: TracingModel;

  @VirtualColumn("text", { query: runStatus })
  @Field(() => JobStatus, "The status of its folds' jobs taken together.")
  status!: JobStatus;

  @Column("jsonb", { nullable: true })
  @Field(() => TracingMetrics, "Null until every fold has succeeded.", NULLABLE)
  metrics!: TracingMetrics | null;

  /** This run minus each that finished before it, so that a comparison reads no student's scores. */
  @Column("jsonb", { default: {} })
  differences!: Partial<Record<TracingModel, Record<TracingMetric, PairedDifference>>>;
}

@ObjectType("What one fold's job made.")
class FoldResult {
  weights!: FileRef;
  droppedRepeats!: number;

  @Field(() => Float, "AUC on the fold's students.")
  auc!: number;

  @Field(() => Float, "Accuracy on the fold's students.")
  accuracy!: number;

  @Field(() => Float, "Loss on the fold's students.")
  loss!: number;

  @Field(() => Int, "The epoch whose weights were kept. 0 for a model that does not train by epochs.")
  epoch!: number;

  @Field(() => Int, "The model's size.")
  parameters!: number;
}

@Entity("tracing_folds")
@ObjectType("One model, trained with one fold of the students held out and tested on them.")
export class TracingFold extends Row {
  @References(() => TracingRun)
  runId!: string;

  @References(() => Job)
  jobId!: string;

  @Column("int")
  @Field(() => Int, "From 1. All models of a tracing have the same folds.")
  number!: number;

  @Column("jsonb", { nullable: true })
  @Field(() => FoldResult, "Null until its job has succeeded.", NULLABLE)
  result!: FoldResult | null;

  /** Grows with the students. */
  @Column("json", { nullable: true, select: false })
  scores!: FoldScores | null;
}
