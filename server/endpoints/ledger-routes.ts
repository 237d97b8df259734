/** The server's side of a runner's `Ledger`. */
import { type Request, Router } from "express";
import { type Account, entrySchema, lookupSchema } from "../../core/endpoints/account.ts";
import { found, validated } from "../graphql/errors.ts";
import { attemptIsOver } from "../jobs/attempts.ts";
import { Job } from "../jobs/job.ts";
import type { Lab } from "../lab.ts";
import { cacheReplies, lookUpReplies } from "./cached-reply.ts";
import { usableEndpoint } from "./endpoint-service.ts";
import { EndpointUsage } from "./endpoint-usage.ts";

export function ledgerRoutes(lab: Lab, attemptOf: (request: Request) => Job): Router {
  const usageOf = async (request: Request): Promise<EndpointUsage> =>
    found(await lab.db.findOneBy(EndpointUsage, { jobId: attemptOf(request).id }), "account for this job");

  return Router()
    .post("/open", async (request, response) => {
      const usage = await usageOf(request);
      const { spendingCap } = usage;
      const endpoint = usableEndpoint(lab, usage.endpoint, spendingCap);
      await lab.db.update(EndpointUsage, usage.id, { model: endpoint.model });
      response.json({ endpoint, spendingCap, tally: entrySchema.shape.tally.parse(usage) } satisfies Account);
    })
    .post("/look-up", async (request, response) => {
      await usageOf(request);
      const { hashes } = validated(lookupSchema, request.body);
      response.json(await lookUpReplies(lab.db, attemptOf(request).datasetId, hashes));
    })
    .post("/record", async (request, response) => {
      const { id, attempt, datasetId } = attemptOf(request);
      const { tally, replies } = validated(entrySchema, request.body);
      await lab.db.transaction(async (db) => {
        const held = { id, attempt, status: "RUNNING" as const };
        if (!(await db.update(Job, held, { heartbeatAt: new Date() })).affected) throw attemptIsOver();
        found((await db.update(EndpointUsage, { jobId: id }, tally)).affected || null, "account for this job");
        await cacheReplies(db, datasetId, replies);
      });
      response.json({});
    });
}
