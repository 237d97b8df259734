import type { EntityManager } from "typeorm";
import { z } from "zod";
import type { Endpoint } from "../../core/endpoints/endpoint.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import { changeJob } from "../jobs/job-service.ts";
import type { Lab } from "../lab.ts";
import { EndpointUsage } from "./endpoint-usage.ts";

export const spendingCapSchema = z.number().positive();

export function endpointNamed({ configuration: { endpoints } }: Lab, name: string): Endpoint {
  const endpoint = endpoints.find((each) => each.name === name);
  if (endpoint) return endpoint;
  const known = endpoints.map((each) => each.name).join(", ") || "none; the operator adds them to lab.yaml";
  throw new Refusal("NOT_FOUND", `There is no endpoint "${name}". There are: ${known}.`, "endpoint");
}

export const isKeySet = ({ keyVariable }: Endpoint): boolean | null =>
  keyVariable ? Boolean(process.env[keyVariable]?.trim()) : null;

/** Refuses now what would otherwise fail in the job, or spend without limit. */
export function usableEndpoint(lab: Lab, name: string, spendingCap?: number | null): Endpoint {
  const endpoint = endpointNamed(lab, name);
  if (isKeySet(endpoint) === false) {
    const message = `The endpoint "${name}" has no key: start the server with ${endpoint.keyVariable} set.`;
    throw new Refusal("CONFLICT", message, "endpoint");
  }
  if (endpoint.prices && !spendingCap) {
    throw new Refusal("BAD_USER_INPUT", `The endpoint "${name}" costs money, so give a spending cap.`, "spendingCap");
  }
  return endpoint;
}

export async function openAccount(
  db: EntityManager,
  job: Job,
  endpoint: Endpoint,
  spendingCap?: number,
): Promise<void> {
  await db.insert(EndpointUsage, { jobId: job.id, endpoint: endpoint.name, model: endpoint.model, spendingCap });
}

export function setSpendingCap(lab: Lab, jobId: string, spendingCap: number): Promise<Job> {
  validated(z.object({ spendingCap: spendingCapSchema }), { spendingCap });
  return changeJob(lab, jobId, async ({ db }, job) => {
    const usage = found(await db.findOneBy(EndpointUsage, { jobId }), "job that uses an endpoint");
    if (job.status === "RUNNING" || job.status === "SUCCEEDED") {
      throw new Refusal("CONFLICT", "The cap cannot change while the job runs, or once it has succeeded.");
    }
    if (spendingCap < usage.cost + usage.unconfirmedCost) {
      throw new Refusal(
        "BAD_USER_INPUT",
        "The job has spent more than this. The cap covers all attempts.",
        "spendingCap",
      );
    }
    await db.update(EndpointUsage, usage.id, { spendingCap });
    return job;
  });
}
