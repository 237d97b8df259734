import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { Ledger } from "../../core/endpoints/account.ts";
import { type FileRef, fileRefSchema, HEARTBEAT_MS, type Report } from "../../core/jobs/protocol.ts";
import type { JobContext } from "./job-context.ts";

const RETRIES = 60;
const RETRY_MS = 1000;

class ServerRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A job's link to the server, over HTTP. */
export class RemoteContext implements JobContext {
  readonly ledger: Ledger = {
    open: () => this.post("ledger/open", {}),
    lookUp: (hashes) => this.post("ledger/look-up", { hashes }),
    record: (entry) => this.post("ledger/record", entry),
  };
  private pending: Report = { logs: [], points: [] };
  private reporting = Promise.resolve();

  constructor(
    private readonly serverUrl: string,
    private readonly secret: string,
  ) {}

  log(message: string): void {
    this.pending.logs.push(message);
  }

  measure(name: string, step: number, value: number): void {
    if (Number.isFinite(value)) this.pending.points.push({ name, step, value });
    else this.log(`${name} was ${value} at step ${step}.`);
  }

  progress(fraction: number, phase: string): Promise<void> {
    this.pending.progress = { fraction: Math.min(Math.max(fraction || 0, 0), 1), phase };
    return setImmediate();
  }

  read(file: FileRef): Readable {
    const download = (): Promise<Response> => this.persistently(`files/${file.id}`);
    async function* verified(): AsyncGenerator<Uint8Array> {
      const hash = createHash("sha256");
      for await (const chunk of (await download()).body ?? []) {
        hash.update(chunk);
        yield chunk;
      }
      if (hash.digest("hex") !== file.sha256) throw new Error(`File ${file.id} is damaged: its hash has changed.`);
    }
    return Readable.from(verified(), { objectMode: false });
  }

  async write(body: Uint8Array | AsyncIterable<Uint8Array>): Promise<FileRef> {
    return fileRefSchema.parse(await (await this.request("files", { method: "POST", body, duplex: "half" })).json());
  }

  async assignment(): Promise<{ kind: string; input: never }> {
    return (await (await this.persistently("assignment")).json()) as { kind: string; input: never };
  }

  /** Reports for as long as the job lasts, and rejects once the server has taken the job away. */
  async heartbeat(): Promise<never> {
    for (;;) {
      await this.flush();
      await setTimeout(HEARTBEAT_MS);
    }
  }

  async finish(route: "result" | "failure", message: object): Promise<void> {
    await this.flush();
    await this.post(route, message);
  }

  private flush(): Promise<void> {
    this.reporting = this.reporting.then(() => {
      const report = this.pending;
      this.pending = { logs: [], points: [] };
      return this.post("report", report);
    });
    return this.reporting;
  }

  private async post<Answer = void>(route: string, message: object): Promise<Answer> {
    const headers = { "Content-Type": "application/json" };
    const response = await this.persistently(route, { method: "POST", headers, body: JSON.stringify(message) });
    return (await response.json()) as Answer;
  }

  /** Rides out a network or a database that is briefly away. */
  private async persistently(route: string, init?: RequestInit): Promise<Response> {
    for (let retries = 0; ; retries++) {
      try {
        return await this.request(route, init);
      } catch (error) {
        if (retries === RETRIES || (error instanceof ServerRefusal && error.status < 500)) throw error;
        await setTimeout(RETRY_MS);
      }
    }
  }

  private async request(route: string, init?: RequestInit): Promise<Response> {
    const headers = { ...init?.headers, Authorization: `Bearer ${this.secret}` };
    // Where it may have to follow a redirect, fetch keeps a copy of the whole body.
    const response = await fetch(`${this.serverUrl}/runner/${route}`, {
      ...init,
      headers,
      redirect: "error",
      window: null,
    });
    if (response.ok) return response;
    throw new ServerRefusal(response.status, `The server answered ${response.status}: ${await response.text()}`);
  }
}
