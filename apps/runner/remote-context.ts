import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { Ledger } from "../../core/endpoints/account.ts";
import { type FileRef, HEARTBEAT_MS, type Report } from "../../core/jobs/protocol.ts";
import type { ScoreCache } from "../../core/tutoring/score-cache.ts";
import type { JobContext } from "./job-context.ts";
import { asJson, isPassing, type ServerLink } from "./server-link.ts";

const RETRIES = 10;
const RETRY_MS = 1000;
/** What piles up while the server is away is sent in parts. */
const LINES_PER_REPORT = 1000;
const POINTS_PER_REPORT = 20_000;

/** A job's link to the server, over HTTP. Whatever it is doing when the server goes away, it takes up again. */
export class RemoteContext implements JobContext {
  readonly ledger: Ledger = {
    open: () => this.ask("ledger/open", () => asJson({})),
    lookUp: (hashes) => this.ask("ledger/look-up", () => asJson({ hashes })),
    record: (entry) => this.ask("ledger/record", () => asJson(entry)),
  };
  readonly engineScores: ScoreCache = {
    lookUp: (hashes) => this.ask("engine-scores/look-up", () => asJson({ hashes })),
    record: (scores) => this.ask("engine-scores/record", () => asJson({ scores })),
  };
  private readonly pending: Report = { logs: [], points: [] };
  private reporting = Promise.resolve();

  constructor(readonly server: ServerLink) {}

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
    return Readable.from(this.download(file), { objectMode: false });
  }

  async write(bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<FileRef> {
    const upload = (body: () => RequestInit["body"]): Promise<FileRef> =>
      this.ask("files", () => ({ method: "POST", body: body(), duplex: "half" }));
    if (bytes instanceof Uint8Array) return upload(() => bytes);
    // A stream can be read only once, and its upload may have to begin again.
    const copy = join(tmpdir(), `upload-${randomUUID()}`);
    try {
      await writeFile(copy, bytes);
      return await upload(() => createReadStream(copy));
    } finally {
      await rm(copy, { force: true });
    }
  }

  async saveCheckpoint(state: object): Promise<void> {
    const message = asJson({ state });
    // The next attempt will not repeat the steps before this, so their points must be stored first.
    await this.flush();
    await this.ask("checkpoint", () => message);
  }

  async lastCheckpoint<State>(): Promise<State | null> {
    return (await this.ask<{ state: State | null }>("checkpoint")).state;
  }

  assignment(): Promise<{ kind: string; input: never }> {
    return this.ask("assignment");
  }

  /** Reports for as long as the job lasts, and rejects once the server has taken the job away or stayed away. */
  async heartbeat(): Promise<never> {
    for (;;) {
      await this.flush();
      await setTimeout(HEARTBEAT_MS);
    }
  }

  async finish(route: "result" | "failure", message: object): Promise<void> {
    await this.flush();
    await this.ask(route, () => asJson(message));
  }

  private flush(): Promise<void> {
    this.reporting = this.reporting.then(async () => {
      const { progress } = this.pending;
      const [logs, points] = [this.pending.logs.splice(0), this.pending.points.splice(0)];
      this.pending.progress = undefined;
      do {
        const part = { logs: logs.splice(0, LINES_PER_REPORT), points: points.splice(0, POINTS_PER_REPORT) };
        await this.server.deliver("report", { ...part, progress });
      } while (logs.length > 0 || points.length > 0);
    });
    return this.reporting;
  }

  private async *download(file: FileRef): AsyncGenerator<Uint8Array> {
    const hash = createHash("sha256");
    for (let received = 0, failures = 0; received < file.bytes; ) {
      try {
        const headers = received > 0 ? { Range: `bytes=${received}-` } : undefined;
        for await (const chunk of (await this.server.request(`files/${file.id}`, { headers })).body ?? []) {
          hash.update(chunk);
          received += chunk.length;
          failures = 0;
          yield chunk;
        }
        break;
      } catch (error) {
        await this.recoverFrom(error, ++failures);
      }
    }
    if (hash.digest("hex") !== file.sha256) throw new Error(`File ${file.id} is damaged: its hash has changed.`);
  }

  private async ask<Answer = void>(route: string, init?: () => RequestInit): Promise<Answer> {
    for (let failures = 1; ; failures++) {
      const request = init?.();
      try {
        return (await (await this.server.request(route, request)).json()) as Answer;
      } catch (error) {
        await this.recoverFrom(error, failures);
      }
    }
  }

  /** Waits until reports get through. A request that keeps failing while they do has a fault of its own. */
  private async recoverFrom(error: unknown, failures: number): Promise<void> {
    if (failures > RETRIES || !isPassing(error)) throw error;
    await setTimeout(RETRY_MS);
    await this.flush();
  }
}
