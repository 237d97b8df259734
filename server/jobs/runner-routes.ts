/** The runner's side door: plain HTTP, opened by the secret of a running attempt. */

import express, { type Request, Router } from "express";
import { ArrayContains } from "typeorm";
import { beginningSchema, checkpointSchema, failureSchema, reportSchema } from "../../core/jobs/protocol.ts";
import { ledgerRoutes } from "../endpoints/ledger-routes.ts";
import { engineScoreRoutes } from "../engine-scores/engine-score-routes.ts";
import { bodyOf, sendFile, storedFile } from "../files/file-routes.ts";
import { StoredFile } from "../files/stored-file.ts";
import { parsed, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { hashSecret } from "../secrets.ts";
import { bearerSecret } from "../users/authentication.ts";
import { attemptIsOver, begin, recordCheckpoint, recordReport, stop, succeed } from "./attempts.ts";
import { fileIdsIn, readCheckpoint } from "./checkpoints.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { Job } from "./job.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";

const MAX_MESSAGE_BYTES = 64 << 20;

export function runnerRoutes(lab: Lab): Router {
  const attempts = new WeakMap<Request, Job>();
  const attemptOf = (request: Request): Job => attempts.get(request) as Job;
  const json = express.json({ limit: MAX_MESSAGE_BYTES });

  return Router()
    .post("/begin", express.json(), async (request, response) => {
      const { secret } = parsed(beginningSchema, request.body);
      await begin(lab, bearerSecret(request.headers.authorization) ?? "", secret);
      response.json({});
    })
    .use(async (request, _response, next) => {
      const secretHash = hashSecret(bearerSecret(request.headers.authorization) ?? "");
      const job = await lab.db.findOneBy(Job, { secretHash });
      if (!job) throw attemptIsOver();
      attempts.set(request, job);
      next();
    })
    .get("/assignment", async (request, response) => {
      const job = attemptOf(request);
      const input = await JOB_HANDLERS[job.kind].input(lab.db, job, lab.configuration);
      await lab.db.update(Job, job.id, { readableFileIds: fileIdsIn(input), fingerprint: fingerprintOf(job, input) });
      response.json({ kind: job.kind, input });
    })
    .get("/files/:id", async (request, response) => {
      const { id } = request.params;
      const { id: jobId, attempt } = attemptOf(request);
      const mayRead =
        (await lab.db.existsBy(Job, { id: jobId, readableFileIds: ArrayContains([id]) })) ||
        (await lab.db.existsBy(Job, { id: jobId, checkpointFileIds: ArrayContains([id]) })) ||
        (await lab.db.existsBy(StoredFile, { id, jobId, attempt }));
      if (!mayRead) throw new Refusal("FORBIDDEN", "This file is neither an input nor an output of this job.");
      sendFile(lab, await storedFile(lab, id), response);
    })
    .post("/files", async (request, response) => {
      const { id, attempt } = attemptOf(request);
      response.json(await lab.files.write(bodyOf(request), { jobId: id, attempt }));
    })
    .use("/ledger", json, ledgerRoutes(lab, attemptOf))
    .use("/engine-scores", json, engineScoreRoutes(lab, attemptOf))
    .post("/report", json, async (request, response) => {
      await recordReport(lab, attemptOf(request), parsed(reportSchema, request.body));
      response.json({});
    })
    .get("/checkpoint", async (request, response) => {
      response.json({ state: await readCheckpoint(lab.db, attemptOf(request)) });
    })
    .post("/checkpoint", json, async (request, response) => {
      await recordCheckpoint(lab, attemptOf(request), parsed(checkpointSchema, request.body).state);
      response.json({});
    })
    .post("/result", json, async (request, response) => {
      await succeed(lab, attemptOf(request), request.body);
      response.json({});
    })
    .post("/failure", json, async (request, response) => {
      const { cause, message } = parsed(failureSchema, request.body);
      await stop(lab, attemptOf(request), cause, message);
      response.json({});
    });
}
