/** Requests to the server, for a runner and its supervisor. It loads nothing heavy. */
import { setTimeout } from "node:timers/promises";

const RETRY_MS = 1000;
export const CONFLICT = 409;

export class ServerRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export class ServerAway extends Error {}

/** Whether asking again could help. */
export const isPassing = (error: unknown): boolean =>
  !(error instanceof ServerAway) && !(error instanceof ServerRefusal && error.status < 500);

export const asJson = (message: object): RequestInit => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(message),
});

export class ServerLink {
  constructor(
    readonly url: string,
    readonly secret: string,
    private readonly waitSeconds: number,
  ) {}

  async request(route: string, init?: RequestInit): Promise<Response> {
    const headers = { ...init?.headers, Authorization: `Bearer ${this.secret}` };
    // Where it may have to follow a redirect, fetch keeps a copy of the whole body.
    const response = await fetch(`${this.url}/runner/${route}`, {
      ...init,
      headers,
      redirect: "error",
      window: null,
    });
    if (response.ok) return response;
    const { status } = response;
    // A conflict is the server's considered answer, and its words are meant for the user.
    if (status === CONFLICT) throw new ServerRefusal(status, ((await response.json()) as { error: string }).error);
    throw new ServerRefusal(status, `The server answered ${status}: ${await response.text()}`);
  }

  /** Rides out a server, a network or a database that is away. */
  async deliver(route: string, message: object): Promise<void> {
    for (const deadline = Date.now() + this.waitSeconds * 1000; ; await setTimeout(RETRY_MS)) {
      try {
        await (await this.request(route, asJson(message))).arrayBuffer();
        return;
      } catch (error) {
        if (!isPassing(error)) throw error;
        if (Date.now() < deadline) continue;
        const { message: why } = ((error as Error).cause ?? error) as Error;
        throw new ServerAway(`The runner gave up after ${this.waitSeconds} s without ${this.url}. ${why}`);
      }
    }
  }
}
