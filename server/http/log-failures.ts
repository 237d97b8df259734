import type { IncomingMessage, ServerResponse } from "node:http";
import { log } from "../log.ts";

/** Gives the route's pattern and never the address, which can hold a file's name. */
export function logFailures(request: IncomingMessage & { route?: { path: unknown } }, response: ServerResponse): void {
  const startedAt = Date.now();
  response.once("finish", () => {
    const status = response.statusCode;
    if (status < 400) return;
    const fields = { method: request.method, route: request.route?.path, status, ms: Date.now() - startedAt };
    log[status < 500 ? "info" : "error"](fields, "A request failed.");
  });
}
