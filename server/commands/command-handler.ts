import { isDeepStrictEqual } from "node:util";
import type { EntityManager } from "typeorm";
import { type CommandInput, type CommandResult, commandResultSchema } from "../../core/commands/messages.ts";
import { fillParameters } from "../../core/commands/parameters.ts";
import { parseResults } from "../../formats/authors/results.ts";
import { Adapter } from "../adapters/adapter.ts";
import { storeResults } from "../authors/results-import.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Simulator } from "../simulators/simulator.ts";
import { studentsOf } from "../students/student-service.ts";
import { KIND_OF_STAGE, warningFor } from "./adapter-sources.ts";
import { CommandRun } from "./command-run.ts";
import { declarationOf, reportedName } from "./launch-command.ts";
import { storeAdapters } from "./store-adapters.ts";

async function subjectOf(
  db: EntityManager,
  job: Job,
): Promise<{ run: CommandRun; experiment: Experiment; given: Adapter[] }> {
  const run = await db.findOneByOrFail(CommandRun, { jobId: job.id });
  const experiment = await db.findOneByOrFail(Experiment, { id: found(job.experimentId, "experiment") });
  const stage = run.inputs.adapters;
  const given = stage
    ? await db.findBy(Adapter, { jobId: found(run.adaptersJobId, "job"), kind: KIND_OF_STAGE[stage] })
    : [];
  return { run, experiment, given };
}

/** The name was free at the launch. Should it have been taken since, hours of work must not be lost to that. */
async function freeName(db: EntityManager, { id, name }: Job, experimentId: string): Promise<string> {
  const isTaken = await db.existsBy(Simulator, { experimentId, name: reportedName(name) });
  return reportedName(isTaken ? `${name} ${id.slice(0, 8)}` : name);
}

export const commandHandler: JobHandler<CommandResult> = {
  weight: 20,
  result: commandResultSchema,

  async input(db, job, configuration): Promise<CommandInput> {
    const { run, experiment, given } = await subjectOf(db, job);
    const declaration = declarationOf(configuration, run.command);
    if (!isDeepStrictEqual([declaration.inputs, declaration.outputs], [run.inputs, run.outputs]))
      throw new Refusal(
        "CONFLICT",
        `The operator has changed the inputs or outputs of ${run.command}. Launch it anew.`,
      );
    const { domain, provenance, pool } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    const { records, config, adapters: stage } = run.inputs;
    const owners = new Set(given.map(({ studentId }) => studentId));
    const students = (await studentsOf(db, job.datasetId)).filter(({ id }) => stage !== "students" || owners.has(id));
    return {
      declaration,
      parameters: fillParameters(declaration.parameters, run.parameters),
      domain,
      isSynthetic: provenance === "SYNTHETIC",
      seed: experiment.seed,
      recipe: run.settings,
      pool: config === "pooled" || records.includes("pool") ? found(pool, "pool").file : null,
      students: students.map(({ id, pseudonym, outsideName, train, test }) => ({
        ...{ id, pseudonym, outsideName },
        // A test prompt's profile is made from the training records.
        train: config === "students" || records.includes("train") || records.includes("test") ? train.file : null,
        test: records.includes("test") ? test.file : null,
      })),
      adapters: given.map(({ studentId, weights, baseModel, versions }) => ({
        studentId,
        weights,
        baseModel: found(baseModel, "base model"),
        versions: versions ?? {},
      })),
    };
  },

  async save(db, job, { adapters, failedStudents, gpuHours, results, answers }) {
    const { run, experiment, given } = await subjectOf(db, job);
    const parentId = given.find(({ kind }) => kind === "POOLED")?.id ?? null;
    await storeAdapters(db, job, adapters, { parentId, gpuHours });
    await db.update(CommandRun, run.id, { failedStudents });
    if (run.simulatorId) await db.update(Simulator, run.simulatorId, { spec: { kind: "submitted", files: answers } });
    const fileName = run.outputs.results;
    if (!fileName) return;
    // After an erasure it runs a second time.
    if (run.reporterId) await db.delete(Simulator, run.reporterId);
    const { simulatorId: reporterId } = await storeResults(db, experiment, parseResults(fileName, results), {
      fileName,
      name: await freeName(db, job, experiment.id),
      warning: await warningFor(db, run.adaptersJobId),
    });
    await db.update(CommandRun, run.id, { reporterId });
  },
};
