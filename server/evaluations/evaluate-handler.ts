import type { EntityManager } from "typeorm";
import { summarize } from "../../core/comparison/run-summary.ts";
import { type EvaluateInput, type EvaluateResult, evaluateResultSchema } from "../../core/jobs/evaluation.ts";
import { Random } from "../../core/random.ts";
import { Adapter } from "../adapters/adapter.ts";
import { insertAll } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { found } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Simulator } from "../simulators/simulator.ts";
import { adaptersOf } from "../simulators/simulator-weights.ts";
import { studentsOf } from "../students/student-service.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { StudentResult } from "./student-result.ts";

const runOf = (db: EntityManager, job: Job): Promise<EvaluationRun> =>
  db.findOneByOrFail(EvaluationRun, { jobId: job.id });

/** Seats everyone in a ring at random and gives each their neighbour, so that nobody gets themselves. */
function neighbours(ids: string[], seed: number): Map<string, string> {
  const ring = new Random(seed, "wrong-student").shuffle([...ids]);
  return new Map(ring.map((id, seat) => [id, ring[(seat + 1) % ring.length]]));
}

export const evaluateHandler: JobHandler<EvaluateResult> = {
  weight: 3,
  result: evaluateResultSchema,

  async reasonToSkip(db, job) {
    const { studentCount } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    const { name } = await runOf(db, job);
    return name === "wrong-student" && studentCount < 2 ? "There is no other student to take an adapter from." : null;
  },

  async input(db, job): Promise<EvaluateInput> {
    const { simulatorId, experimentId, seed } = await runOf(db, job);
    const simulator = await db.findOneByOrFail(Simulator, { id: simulatorId });
    const { base, personal } = adaptersOf(simulator, await db.findBy(Adapter, { experimentId }));
    const weightsOf = new Map(personal.map(({ studentId, weights }) => [studentId, weights]));
    const students = await studentsOf(db, job.datasetId);
    const standIns =
      simulator.name === "wrong-student"
        ? neighbours(
            students.map(({ id }) => id),
            seed,
          )
        : undefined;
    return {
      pooled: found(base, "adapter").weights,
      students: students.map(({ id, test }) => ({
        id,
        test: test.file,
        adapter: weightsOf.get(standIns?.get(id) ?? id) ?? null,
      })),
      seed,
    };
  },

  async save(db, job, { students }) {
    const { id: runId } = await runOf(db, job);
    const rows = students.map(({ studentId, predictions, scores }) => ({ runId, studentId, predictions, ...scores }));
    await insertAll(db, StudentResult, rows);
    await db.update(EvaluationRun, runId, { metrics: summarize(rows) });
  },
};
