/** What is done to all the jobs of an experiment, a tracing or a tutor training, with the import that they wait for. */
import { sum } from "../../core/statistics/descriptive.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Job } from "./job.ts";
import { JobGraph } from "./job-graph.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";
import { cancel, isCancellable, isRetryable, retry } from "./job-service.ts";

const OWNER_COLUMNS = {
  experiment: "experimentId",
  tracing: "tracingId",
  "tutor training": "tutorTrainingId",
} as const;

type Noun = keyof typeof OWNER_COLUMNS;
type Owner = { id: string; datasetId: string };

/** The import is cancelled too, unless something else waits for it. */
export function cancelGroup(lab: Lab, noun: Noun, { id, datasetId }: Owner, by: string): Promise<void> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const open = (await graph.db.findBy(Job, { datasetId })).filter(isCancellable);
    const own = open.filter((job) => job[OWNER_COLUMNS[noun]] === id);
    const isShared = open.some((job) => job.kind !== "IMPORT" && !own.includes(job));
    const jobs = isShared ? own : open;
    if (jobs.length === 0) throw new Refusal("CONFLICT", `This ${noun} has no unfinished job.`);
    for (const job of jobs) await cancel(graph, job, by);
  });
}

export function retryGroup(lab: Lab, noun: Noun, { id, datasetId }: Owner, by: string): Promise<void> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const group = await graph.db.findBy(Job, [{ [OWNER_COLUMNS[noun]]: id }, { datasetId, kind: "IMPORT" }]);
    const jobs = group.filter(isRetryable);
    if (jobs.length === 0) throw new Refusal("CONFLICT", `This ${noun} has no failed or cancelled job.`);
    for (const job of jobs) await retry(graph, job, by);
  });
}

/** From 0 to 1, weighted by the jobs' usual length. */
export function progressOf(group: Job[]): number {
  const jobs = group.filter(({ status }) => status !== "SKIPPED");
  const weights = jobs.map(({ kind }) => JOB_HANDLERS[kind].weight);
  return sum(jobs.map(({ progress }, index) => progress * weights[index])) / sum(weights);
}
