/** Ray's Jobs API with nothing behind it, so that a test can play the cluster's part and the runner's. */
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Json } from "./api.ts";

/** For `serve`. A test that plays a runner sends none, and must not lose its job on a slow machine. */
export const NO_HEARTBEATS = ["--lease-seconds", "3600"];

export interface MockJob {
  environment: Record<string, string>;
  status: string;
}

export class MockRay {
  readonly jobs = new Map<string, MockJob>();
  /** What becomes of a submission: it is answered, or taken and never answered, or met with an error. */
  submissions: "answered" | "unanswered" | "failed" = "answered";
  private readonly server = createServer(async (request, response) => {
    const answer = await this.answer(request);
    if (answer !== "never") response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer));
  });

  /** Under the path /silent it answers nothing. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async answer(request: IncomingMessage): Promise<object | "never" | undefined> {
    const [, root, route, id, action] = (request.url ?? "").split("/");
    if (root === "silent") return "never";
    if (route === "version") return { ray_version: "2" };
    const job = this.jobs.get(id);
    if (job && action === "stop") job.status = "STOPPED";
    if (id) return job && { status: job.status };

    const { submission_id, runtime_env }: Json = await json(request);
    if (this.submissions === "failed") return undefined;
    this.jobs.set(submission_id, { environment: runtime_env.env_vars, status: "PENDING" });
    return this.submissions === "answered" ? { submission_id } : "never";
  }
}
