import { once } from "node:events";
import { createServer, IncomingMessage, type Server, ServerResponse } from "node:http";
import { InputError } from "../../core/input-error.ts";

const MINUTE_MS = 60_000;

export class LabRequest extends IncomingMessage {}
export class LabResponse extends ServerResponse<LabRequest> {}

/** Answers 503 until a request listener takes over. */
export async function listen(host: string, port: number): Promise<Server> {
  const server = createServer(
    {
      IncomingMessage: LabRequest,
      ServerResponse: LabResponse,
      // A large upload on a slow line takes hours, and a busy runner can be slow to notice a closed connection.
      requestTimeout: 360 * MINUTE_MS,
      keepAliveTimeout: 2 * MINUTE_MS,
    },
    (_request, response) => response.writeHead(503, { "Retry-After": 1 }).end("StudentSim Lab is starting."),
  );
  try {
    await once(server.listen(port, host), "listening");
    return server;
  } catch (error) {
    throw new InputError(`Could not listen on ${host}:${port}. Try another --port. (${(error as Error).message})`);
  }
}
