/** The reward over HTTP, for a trainer in another process on this machine. */
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import express, { type ErrorRequestHandler, type RequestHandler } from "express";
import { z } from "zod";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import type { Rewarder } from "./rewarder.ts";

export const MAX_ROLLOUTS = 8192;
export const MAX_GUIDANCE_CHARACTERS = 20_000;
const MAX_BODY_MEGABYTES = 64;

export interface RewardServer {
  url: string;
  /** To be sent as a bearer token. */
  secret: string;
  /** The first error that the rewarder threw, such as a spending cap. Its trainer was told only the message. */
  readonly failure: unknown;
  /** Waits for the batch in hand, and leaves the rewarder open. */
  close(): Promise<void>;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

function requireSecret(secret: string): RequestHandler {
  return (request, response, next) => {
    if (timingSafeEqual(digest(request.headers.authorization ?? ""), digest(`Bearer ${secret}`))) next();
    else response.status(401).json({ error: "Send the reward's secret as a bearer token." });
  };
}

const explainError: ErrorRequestHandler = ({ status = 500, message }, _request, response, _next) => {
  const error = status === 413 ? `A request may have ${MAX_BODY_MEGABYTES} MB at most.` : message;
  response.status(status).json({ error });
};

export async function serveReward(
  rewarder: Rewarder,
  episodes: Episode[],
  { port = 0 }: { port?: number } = {},
): Promise<RewardServer> {
  const byId = new Map(episodes.map((episode) => [episode.id, episode]));
  const rolloutSchema = z.object({
    episodeId: z.string().refine((id) => byId.has(id), "There is no such episode"),
    guidance: z.string().max(MAX_GUIDANCE_CHARACTERS),
  });
  // The length is checked first, so that a huge list is refused unread.
  const requestSchema = z.object({ rollouts: z.array(z.unknown()).max(MAX_ROLLOUTS).pipe(z.array(rolloutSchema)) });
  const secret = randomBytes(32).toString("hex");
  let failure: unknown;
  // A language model answers one batch at a time.
  let queue: Promise<unknown> = Promise.resolve();

  const app = express();
  app.use(requireSecret(secret));
  app.post("/", express.json({ type: () => true, limit: `${MAX_BODY_MEGABYTES}mb` }), async (request, response) => {
    const { data, error } = requestSchema.safeParse(request.body);
    if (error) {
      const [{ path, message }] = error.issues;
      return void response.status(400).json({ error: `${z.core.toDotPath(path) || "The body"}: ${message}` });
    }
    const rollouts = data.rollouts.map(({ episodeId, guidance }) => ({
      episode: byId.get(episodeId) as Episode,
      guidance,
    }));
    const scoring = queue.then(() => rewarder.score(rollouts));
    queue = scoring.catch((thrown) => {
      failure ??= thrown;
    });
    response.json({ rewards: await scoring });
  });
  app.use((_request, response) => void response.status(404).json({ error: "POST the rollouts to /." }));
  app.use(explainError);

  const server = app.listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    secret,
    get failure() {
      return failure;
    },
    async close() {
      server.close();
      await queue;
      server.closeAllConnections();
    },
  };
}
