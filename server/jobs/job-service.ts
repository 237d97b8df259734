import { In } from "typeorm";
import type { Context } from "../graphql/context.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Job } from "./job.ts";
import { canBecome, JobGraph } from "./job-graph.ts";

export const isRetryable = ({ status }: Job): boolean => status === "FAILED" || status === "CANCELLED";
export const isCancellable = (job: Job): boolean => canBecome(job, "CANCELLED");

export function cancel(graph: JobGraph, job: Job, by: string): Promise<Job> {
  return graph.move(job, "CANCELLED", { stopCause: "CANCELLED", error: null }, `Cancelled by ${by}.`);
}

export function retry(graph: JobGraph, job: Job, by: string): Promise<Job> {
  if (!isRetryable(job)) throw new Refusal("CONFLICT", "Only a job that failed or was cancelled can be retried.");
  const fresh = { progress: 0, stops: {}, stopCause: null, error: null };
  return graph.move(job, "QUEUED", fresh, `Queued again by ${by}.`);
}

export async function changeJob(
  lab: Lab,
  id: string,
  change: (graph: JobGraph, job: Job) => Promise<Job>,
): Promise<Job> {
  const { datasetId } = found(await lab.db.findOneBy(Job, { id }), "job");
  await JobGraph.change(lab, datasetId, async (graph) => change(graph, await graph.find(id)));
  return found(await lab.db.findOneBy(Job, { id }), "job");
}

export async function importJobOf({ lab, loaders }: Context, datasetId: string): Promise<Job> {
  const fetch = (ids: string[]): Promise<Job[]> => lab.db.findBy(Job, { datasetId: In(ids), kind: "IMPORT" });
  const [job] = await loaders.grouped("imports", datasetId, fetch, (each) => each.datasetId);
  return found(job, "dataset");
}
