import { once } from "node:events";
import type { Server, ServerResponse } from "node:http";

/** Below the ten seconds after which Docker kills what it has asked to stop. */
const DRAIN_WITHIN_MS = 5000;

/** Returns the function that closes the server, once its requests are answered. That resolves to how many were cut. */
export function drainable(server: Server): () => Promise<number> {
  const inFlight = new Set<ServerResponse>();
  server.prependListener("request", (_request, response) => {
    inFlight.add(response);
    response.once("close", () => inFlight.delete(response));
    if (!server.listening) response.setHeader("Connection", "close");
  });
  return async () => {
    server.close();
    const signal = AbortSignal.timeout(DRAIN_WITHIN_MS);
    for (const response of inFlight) if (!response.headersSent) response.setHeader("Connection", "close");
    for (const response of inFlight) await once(response, "close", { signal }).catch(() => {});
    const cut = inFlight.size;
    server.closeAllConnections();
    return cut;
  };
}
