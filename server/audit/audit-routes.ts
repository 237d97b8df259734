import type { Request, RequestHandler, Response } from "express";
import type { Lab } from "../lab.ts";
import { log } from "../log.ts";
import { authenticate, secretOf } from "../users/authentication.ts";
import { auditTrail } from "./audit-trail.ts";

/** Jobs' own traffic and the web app's code. */
const UNAUDITED = /^\/(runner|_next)\//i;
const IDS = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const MAX_IDS = 100;

/** `mentioned` is any text, of which only the ids are kept. */
async function recordTransfer(lab: Lab, request: Request, response: Response, mentioned: string): Promise<void> {
  const isRefused = response.statusCode === 401 || response.statusCode === 403;
  const action = request.method === "POST" ? "upload" : "download";
  const carriedFile = action === "upload" || response.hasHeader("content-disposition");
  if (!isRefused && !(response.headersSent && response.statusCode < 300 && carriedFile)) return;
  const pattern = request.route?.path;
  await auditTrail(lab).record(
    {
      kind: "FILE",
      action,
      outcome: isRefused ? "REFUSED" : "SUCCEEDED",
      ids: mentioned.match(IDS)?.slice(0, MAX_IDS) ?? [],
      choices: typeof pattern === "string" ? [`${request.baseUrl}${pattern}`] : [],
    },
    await authenticate(lab.db, secretOf(lab, request)),
    request.ip,
  );
}

/** Records uploads, and whatever is sent as an attachment, even in part. It must come before the routes for those. */
export function auditRoutes(lab: Lab): RequestHandler {
  return (request, response, next) => {
    if (UNAUDITED.test(request.path) || !["GET", "POST"].includes(request.method)) return next();
    // Not the rest of the query, which can hold a file's name.
    let mentioned = `${request.path} ${request.query.ids}`;
    const sendJson = response.json.bind(response);
    response.json = (body) => {
      mentioned += ` ${body?.id}`;
      return sendJson(body);
    };
    response.once("close", () =>
      recordTransfer(lab, request, response, mentioned).catch((error) =>
        log.error({ error }, "A transfer could not be audited."),
      ),
    );
    next();
  };
}
