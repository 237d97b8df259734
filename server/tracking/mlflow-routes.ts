/** MLflow's tracking API, as much of it as a training script needs. */

import express, { type ErrorRequestHandler, type RequestHandler, Router } from "express";
import type { FindOptionsWhere } from "typeorm";
import type { ZodType } from "zod";
import { quote } from "../../core/input-error.ts";
import { pack } from "../../core/tracking/points.ts";
import { requireRoom } from "../files/room.ts";
import { found, parsed, Refusal } from "../graphql/errors.ts";
import { asRefusal } from "../graphql/present-error.ts";
import type { Lab } from "../lab.ts";
import { hashSecret } from "../secrets.ts";
import { bearerSecret } from "../users/authentication.ts";
import { authorize, type Caller, unknownSecret } from "./caller.ts";
import { readHistoryPage } from "./history.ts";
import { experimentReply, metricReply, runInfoReply, runReply } from "./mlflow-replies.ts";
import { MAX_REQUEST_BYTES, REQUESTS } from "./mlflow-requests.ts";
import { searchRuns } from "./run-search.ts";
import { asJson, createRun, log, readRun, updateRun } from "./run-service.ts";
import { TrackedExperiment } from "./tracked-run.ts";

/** By our own codes. The rest are faults of the request. */
const FAILURES: Record<string, [status: number, code: string]> = {
  UNAUTHENTICATED: [401, "UNAUTHENTICATED"],
  FORBIDDEN: [403, "PERMISSION_DENIED"],
  NOT_FOUND: [404, "RESOURCE_DOES_NOT_EXIST"],
  CONFLICT: [400, "RESOURCE_ALREADY_EXISTS"],
  INTERNAL_SERVER_ERROR: [500, "INTERNAL_ERROR"],
  DISK_FULL: [507, "INTERNAL_ERROR"],
};

const answerFailure: ErrorRequestHandler = (error, _request, response, _next) => {
  const { message, extensions } = error.expose ? new Refusal("BAD_REQUEST", error.message) : asRefusal(error);
  const [status, error_code] = FAILURES[String(extensions.code)] ?? [400, "INVALID_PARAMETER_VALUE"];
  response.status(status).json({ error_code, message });
};

const answerUnsupported: RequestHandler = ({ method, baseUrl, path }, response) => {
  const message =
    `StudentSim Lab does not support ${method} ${baseUrl}${path}. It tracks params, tags and metrics, ` +
    "and stores no artifacts, models, datasets or traces from MLflow.";
  response.status(404).json({ error_code: "ENDPOINT_NOT_FOUND", message });
};

async function findExperiment(caller: Caller, where: FindOptionsWhere<TrackedExperiment>): Promise<object> {
  await authorize(caller, "read");
  return { experiment: experimentReply(found(await caller.db.findOneBy(TrackedExperiment, where), "experiment")) };
}

/** To be mounted at /api. */
export function trackingRoutes({ db, files, isDatabaseEmbedded }: Lab): Router {
  const api = Router();
  const json = express.json({ limit: MAX_REQUEST_BYTES });

  function serve<Message>(
    method: "get" | "post",
    path: string,
    schema: ZodType<Message>,
    answer: (caller: Caller, message: Message) => Promise<unknown>,
  ): void {
    api[method](`/2.0/mlflow/${path}`, json, async (request, response) => {
      const secret = bearerSecret(request.headers.authorization);
      if (!secret) throw unknownSecret();
      const message = parsed(schema, method === "get" ? request.query : request.body);
      response.json((await answer({ db, secretHash: hashSecret(secret) }, message)) ?? {});
    });
  }

  const store: typeof log = (...entry) => {
    if (isDatabaseEmbedded) requireRoom(files.directory);
    return log(...entry);
  };
  serve("post", "runs/log-batch", REQUESTS.batch, (caller, batch) => store(caller, batch.run_id, batch));
  serve("post", "runs/log-metric", REQUESTS.metric, (caller, one) => store(caller, one.run_id, { metrics: [one] }));
  serve("post", "runs/log-parameter", REQUESTS.entry, (caller, one) => store(caller, one.run_id, { params: [one] }));
  serve("post", "runs/set-tag", REQUESTS.entry, (caller, one) => store(caller, one.run_id, { tags: [one] }));

  serve("post", "experiments/create", REQUESTS.newExperiment, async (caller, { name, tags }) => {
    await authorize(caller, "write");
    const [created] = await db.sql<{ id: number }[]>`
      INSERT INTO tracked_experiments (name, tags) VALUES (${name}, ${asJson(tags) ?? "{}"})
      ON CONFLICT DO NOTHING RETURNING id`;
    if (!created) throw new Refusal("CONFLICT", `There is an experiment called ${quote(name)} already.`);
    return { experiment_id: String(created.id) };
  });
  serve("get", "experiments/get", REQUESTS.experimentById, (caller, { experiment_id }) =>
    findExperiment(caller, { id: experiment_id }),
  );
  serve("get", "experiments/get-by-name", REQUESTS.experimentByName, (caller, { experiment_name }) =>
    findExperiment(caller, { name: experiment_name }),
  );

  serve("post", "runs/create", REQUESTS.newRun, async (caller, run) => ({
    run: runReply(await createRun(caller, run)),
  }));
  serve("get", "runs/get", REQUESTS.run, async (caller, { run_id }) => ({
    run: runReply(await readRun(caller, run_id)),
  }));
  serve("post", "runs/update", REQUESTS.runUpdate, async (caller, update) => ({
    run_info: runInfoReply(await updateRun(caller, update)),
  }));
  serve("post", "runs/search", REQUESTS.search, async (caller, search) => {
    const { max_results, page_token } = search;
    const runs = await searchRuns(caller, search);
    const next_page_token = runs.length > max_results ? String(page_token + max_results) : undefined;
    return { runs: runs.slice(0, max_results).map(runReply), next_page_token };
  });

  serve("get", "metrics/get-history", REQUESTS.history, async (caller, wanted) => {
    const { run_id, metric_key, max_results, page_token } = wanted;
    const { id } = await readRun(caller, run_id);
    const { points, mayHaveMore } = await readHistoryPage(db, id, metric_key, max_results, page_token);
    const next_page_token = mayHaveMore ? Buffer.from(pack(points.slice(-1))).toString("base64url") : undefined;
    return { metrics: points.map((point) => metricReply(metric_key, point)), next_page_token };
  });

  return api.use(answerUnsupported, answerFailure);
}
