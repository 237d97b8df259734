import { contrastControls, contrastSystems, type System } from "../../core/comparison/contrasts.ts";
import { verdictOn } from "../../core/comparison/verdict.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import type { Experiment } from "../experiments/experiment.ts";
import { found } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { Job } from "../jobs/job.ts";
import type { Comparison } from "./comparison.ts";
import { publishedTable } from "./published-table.ts";

async function systemOf(loaders: Loaders, run: EvaluationRun): Promise<System> {
  const results = await loaders.allBy(StudentResult, "runId", run.id);
  return { name: run.name, scores: new Map(results.map((result) => [result.studentId, result])) };
}

async function skipNote(loaders: Loaders, run: EvaluationRun): Promise<string> {
  return `${run.name} was left out. ${(await loaders.byId(Job, run.jobId))?.phase}`;
}

export async function compare(loaders: Loaders, { id, datasetId, seed }: Experiment): Promise<Comparison> {
  const dataset = found(await loaders.byId(Dataset, datasetId), "dataset");
  const runs = await loaders.allBy(EvaluationRun, "experimentId", id);
  const succeeded = runs.filter(({ status }) => status === "SUCCEEDED");
  const skipped = runs.filter(({ status }) => status === "SKIPPED");
  const systems = await Promise.all(succeeded.map((run) => systemOf(loaders, run)));
  const reference = systems.find(({ name }) => name === runs[0].name);
  const others = systems.filter((system) => system !== reference);
  const contrasts = reference ? contrastSystems(reference, others, seed) : [];
  return {
    provenance: dataset.provenance,
    complete: succeeded.length + skipped.length === runs.length,
    systems: succeeded,
    contrasts,
    controls: reference ? contrastControls(reference, seed) : [],
    verdict: verdictOn(contrasts),
    notes: [...(dataset.report?.notes ?? []), ...(await Promise.all(skipped.map((run) => skipNote(loaders, run))))],
    published: publishedTable(dataset.domain),
  };
}
