import { type EntityManager, IsNull } from "typeorm";
import { type FoldScores, type TraceInput, type TraceResult, traceResultSchema } from "../../core/jobs/tracing.ts";
import { contrast, summarize } from "../../core/tracing/summary.ts";
import { Dataset } from "../datasets/dataset.ts";
import { found } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { whySkipped } from "./findings.ts";
import { Tracing } from "./tracing.ts";
import { TracingFold, TracingRun } from "./tracing-run.ts";

async function foldOf(db: EntityManager, job: Job): Promise<{ fold: TracingFold; run: TracingRun }> {
  const fold = await db.findOneByOrFail(TracingFold, { jobId: job.id });
  return { fold, run: await db.findOneByOrFail(TracingRun, { id: fold.runId }) };
}

async function scoresOf(db: EntityManager, { id }: TracingRun): Promise<FoldScores[]> {
  const folds = await db.sql<{ scores: FoldScores }[]>`
    SELECT scores FROM tracing_folds WHERE "runId" = ${id} ORDER BY number`;
  return folds.map(({ scores }) => scores);
}

/** The only time that the students' scores are read. */
async function conclude(db: EntityManager, run: TracingRun): Promise<void> {
  const own = await scoresOf(db, run);
  const differences: TracingRun["differences"] = {};
  for (const other of await db.findBy(TracingRun, { tracingId: run.tracingId })) {
    if (!other.metrics) continue;
    const theirs = await scoresOf(db, other);
    differences[other.name] = {
      auc: contrast(own, theirs, "auc"),
      accuracy: contrast(own, theirs, "accuracy"),
      loss: contrast(own, theirs, "loss"),
    };
  }
  await db.update(TracingRun, run.id, { metrics: summarize(own), differences });
}

export const traceHandler: JobHandler<TraceResult> = {
  weight: 20,
  result: traceResultSchema,

  async reasonToSkip(db, job) {
    const { run } = await foldOf(db, job);
    return whySkipped(run.name, await db.findOneByOrFail(Dataset, { id: job.datasetId }));
  },

  async input(db, job): Promise<TraceInput> {
    const { fold, run } = await foldOf(db, job);
    const { settings } = await db.findOneByOrFail(Tracing, { id: run.tracingId });
    const { answerLog } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    return { log: found(answerLog, "answer log").file, model: run.name, fold: fold.number - 1, settings };
  },

  async save(db, job, { scores, ...made }) {
    const { fold, run } = await foldOf(db, job);
    const result = { ...made, auc: scores.auc.value, accuracy: scores.accuracy.value, loss: scores.loss.value };
    await db.update(TracingFold, fold.id, { result, scores });
    if (!(await db.existsBy(TracingFold, { runId: run.id, result: IsNull() }))) await conclude(db, run);
  },
};
