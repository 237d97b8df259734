import { createHash, randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import type { JobContext } from "../../apps/runner/job-context.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { MemoryLedger } from "./memory-ledger.ts";
import { MemoryScoreCache } from "./memory-score-cache.ts";

/** Runs a job's handler without a server, keeping its files in memory. */
export class MemoryContext implements JobContext {
  readonly logs: string[] = [];
  readonly points: { name: string; step: number; value: number }[] = [];
  readonly server = { url: "", secret: "" };
  readonly ledger = new MemoryLedger();
  readonly engineScores = new MemoryScoreCache();
  private checkpoint: object | null = null;
  private readonly files = new Map<string, Uint8Array>();

  log(message: string): void {
    this.logs.push(message);
  }

  measure(name: string, step: number, value: number): void {
    this.points.push({ name, step, value });
  }

  progress(): Promise<void> {
    return setImmediate();
  }

  async saveCheckpoint(state: object): Promise<void> {
    this.checkpoint = structuredClone(state);
  }

  async lastCheckpoint<State>(): Promise<State | null> {
    return this.checkpoint as State | null;
  }

  /** Keeps the files, for a job that takes them as its inputs. */
  nextJob(): void {
    this.checkpoint = null;
  }

  read(file: FileRef): Readable {
    return Readable.from([this.files.get(file.id)], { objectMode: false });
  }

  async write(source: Uint8Array | AsyncIterable<Uint8Array>): Promise<FileRef> {
    const bytes = source instanceof Uint8Array ? source : await buffer(source);
    const id = randomUUID();
    this.files.set(id, bytes);
    return { id, sha256: createHash("sha256").update(bytes).digest("hex"), bytes: bytes.length };
  }
}
