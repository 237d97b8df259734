import type { EntityManager } from "typeorm";
import { summarize } from "../../core/comparison/run-summary.ts";
import {
  type EvaluateInput,
  type EvaluateResult,
  evaluateResultSchema,
  type SimulatorSpec,
} from "../../core/jobs/evaluation.ts";
import type { ProtocolName } from "../../core/protocols.ts";
import { Adapter } from "../adapters/adapter.ts";
import { insertAll } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { priorFiles } from "../priors/prior-service.ts";
import { onnxModelSpec } from "../serving/onnx-service.ts";
import { Simulator } from "../simulators/simulator.ts";
import { adaptersOf, borrowsHistory, neighbours, usesHistory } from "../simulators/simulator-weights.ts";
import { studentsOf } from "../students/student-service.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { StudentResult } from "./student-result.ts";

async function subjectOf(
  db: EntityManager,
  job: Job,
): Promise<{ run: EvaluationRun; simulator: Simulator; dataset: Dataset }> {
  const run = await db.findOneByOrFail(EvaluationRun, { jobId: job.id });
  const simulator = await db.findOneByOrFail(Simulator, { id: run.simulatorId });
  return { run, simulator, dataset: await db.findOneByOrFail(Dataset, { id: job.datasetId }) };
}

async function specOf(
  db: EntityManager,
  simulator: Simulator,
  dataset: Dataset,
  { base, personal }: ReturnType<typeof adaptersOf>,
): Promise<SimulatorSpec> {
  const { name, spec } = simulator;
  if (spec?.kind === "prompted" || spec?.kind === "submitted") return spec;
  if (spec?.kind === "baseline") return { kind: "baseline", name, pool: found(dataset.pool, "pool").file };
  if (spec?.kind === "prior") {
    const { priorIds } = await db.findOneByOrFail(Experiment, { id: simulator.experimentId });
    return { kind: "prior", priors: await priorFiles(db, priorIds) };
  }
  if (spec?.kind === "traced") return { ...spec, pool: found(dataset.pool, "pool").file };
  if (spec?.kind !== "language-model") return { kind: "compact", pooled: found(base, "adapter").weights };
  return {
    kind: spec.kind,
    baseModel: spec.baseModel ?? found((base ?? personal[0])?.baseModel, "adapter"),
    needsAdapter: spec.adapters !== null,
    showsProfile: usesHistory(simulator),
    onnx: spec.onnxModelId ? await onnxModelSpec(db, spec.onnxModelId) : null,
  };
}

export const evaluateHandler: JobHandler<EvaluateResult> = {
  weight: 3,
  result: evaluateResultSchema,

  async reasonToSkip(db, job) {
    const { simulator, dataset } = await subjectOf(db, job);
    return borrowsHistory(simulator) && dataset.studentCount < 2 ? "There is no other student to stand in." : null;
  },

  async input(db, job): Promise<EvaluateInput> {
    const { run, simulator, dataset } = await subjectOf(db, job);
    const adapters = adaptersOf(simulator, await db.findBy(Adapter, { experimentId: run.experimentId }));
    const weightsOf = new Map(adapters.personal.map(({ studentId, weights }) => [studentId, weights]));
    // A compact adapter is laid over the pooled network, but a PEFT adapter is whole in itself.
    const shared = simulator.family === "LANGUAGE_MODEL" ? adapters.base : undefined;
    const earlier = run.rescoresRunId ? await db.findBy(StudentResult, { runId: run.rescoresRunId }) : [];
    const answersOf = new Map(earlier.map(({ studentId, predictions }) => [studentId, predictions]));
    const students = await studentsOf(db, dataset.id);
    const standIns = borrowsHistory(simulator) ? neighbours(students, run.seed) : undefined;
    return {
      domain: dataset.domain,
      protocol: run.protocol as ProtocolName,
      seed: run.seed,
      simulator: run.rescoresRunId ? { kind: "stored" } : await specOf(db, simulator, dataset, adapters),
      students: students.map((student) => {
        const { id, pseudonym, outsideName, test } = student;
        const model = standIns?.get(student) ?? student;
        const files = {
          train: model.train.file,
          adapter: weightsOf.get(model.id) ?? shared?.weights ?? null,
          predictions: answersOf.get(id) ?? null,
        };
        return { id, pseudonym, outsideName, test: test.file, ...files };
      }),
    };
  },

  async save(db, job, { checker, students }) {
    const { id: runId } = await db.findOneByOrFail(EvaluationRun, { jobId: job.id });
    const rows = students.map(({ studentId, predictions, scores }) => ({ runId, studentId, predictions, ...scores }));
    await insertAll(db, StudentResult, rows);
    await db.update(EvaluationRun, runId, { checker, metrics: summarize(rows) });
  },
};
