/** What is done to all the jobs of an experiment, a sweep, a tracing or a tutor training, and to their import. */
import { In } from "typeorm";
import { sum } from "../../core/statistics/descriptive.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Job } from "./job.ts";
import { JobGraph } from "./job-graph.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";
import { cancel, isCancellable, isRetryable, retry } from "./job-service.ts";

const OWNER_COLUMNS = {
  experiment: "experimentId",
  sweep: "experimentId",
  tracing: "tracingId",
  "tutor training": "tutorTrainingId",
} as const;

type Noun = keyof typeof OWNER_COLUMNS;
/** A sweep goes by the ids of its experiments. */
type Owner = { id: string | string[]; datasetId: string };

/** The import is cancelled too, unless something else waits for it. */
export function cancelGroup(lab: Lab, noun: Noun, { id, datasetId }: Owner, by: string): Promise<void> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const open = (await graph.db.findBy(Job, { datasetId })).filter(isCancellable);
    const own = open.filter((job) => [id].flat().includes(job[OWNER_COLUMNS[noun]] ?? ""));
    const isShared = open.some((job) => job.kind !== "IMPORT" && !own.includes(job));
    const jobs = isShared ? own : open;
    if (jobs.length === 0) throw new Refusal("CONFLICT", `This ${noun} has no unfinished job.`);
    for (const job of jobs) await cancel(graph, job, by);
  });
}

export function retryGroup(lab: Lab, noun: Noun, { id, datasetId }: Owner, by: string): Promise<void> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const imported = await graph.db.findOneByOrFail(Job, { datasetId, kind: "IMPORT" });
    const shared = { id: In([...imported.dependencyIds, imported.id]) };
    const group = await graph.db.findBy(Job, [{ [OWNER_COLUMNS[noun]]: In([id].flat()) }, shared]);
    const jobs = group.filter(isRetryable);
    if (jobs.length === 0) throw new Refusal("CONFLICT", `This ${noun} has no failed or cancelled job.`);
    for (const job of jobs) await retry(graph, job, by);
  });
}

/** From 0 to 1, weighted by the jobs' usual length. */
export function progressOf(group: Pick<Job, "kind" | "status" | "progress">[]): number {
  const jobs = group.filter(({ status }) => status !== "SKIPPED");
  const weights = jobs.map(({ kind }) => JOB_HANDLERS[kind].weight);
  return sum(jobs.map(({ progress }, index) => progress * weights[index])) / sum(weights);
}
