import { Column, Entity, VirtualColumn } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { JobStatus, statusOfJobs } from "../jobs/job-status.ts";
import { Simulator } from "../simulators/simulator.ts";
import { RunMetrics } from "./run-metrics.ts";

/** Imported scores have no job, and are complete as they come. */
export const runStatus = (run: string): string =>
  `SELECT coalesce((${statusOfJobs(`job.id = ${run}."jobId"`)}), 'SUCCEEDED')`;

@Entity("evaluation_runs")
@ObjectType("One simulator on one dataset's test records. Once it has succeeded, only an erasure changes it.")
export class EvaluationRun extends Row {
  @Column("text")
  @Field(() => String, "The simulator's name.")
  name!: string;

  @References(() => Experiment)
  experimentId!: string;

  @References(() => Simulator)
  simulatorId!: string;

  @References(() => Job, { nullable: true })
  jobId!: string | null;

  /** The run whose raw answers this one scores again. */
  @References(() => EvaluationRun, { nullable: true })
  rescoresRunId!: string | null;

  @VirtualColumn("text", { query: runStatus })
  @Field(() => JobStatus, "The status of its job.")
  status!: JobStatus;

  @Column("text")
  @Field(() => Provenance, "Where its figures come from.")
  provenance!: Provenance;

  @Column("text")
  @Field(() => String, "How answers are scored. Runs under different protocols are not comparable.")
  protocol!: string;

  @Column("text", { nullable: true })
  @Field(() => String, "The grammar checker that its fidelity rests on, in L2 writing.", NULLABLE)
  checker!: string | null;

  @Column("int")
  @Field(() => Int, "Decides which guidance the shuffled control gets.")
  seed!: number;

  @Column("jsonb", { nullable: true })
  @Field(() => RunMetrics, "Null until it has succeeded.", NULLABLE)
  metrics!: RunMetrics | null;

  /** What cannot be vouched for, such as the data that someone else's adapters were trained on. */
  @Column("text", { nullable: true })
  warning!: string | null;
}

export function caveatOf({ metrics, warning }: EvaluationRun): string | null {
  if (!metrics?.missingAnswers) return warning;
  const [missing, asked] = [metrics.missingAnswers, metrics.missingAnswers + (metrics.answers ?? 0)].map((count) =>
    count.toLocaleString("en-US"),
  );
  const gap = `${missing} of ${asked} answers are missing. The scores rest on the others, which may be the easier ones.`;
  return warning ? `${warning} ${gap}` : gap;
}
