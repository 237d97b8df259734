/** Curves from JSON Lines that a command appends to as it trains, such as ms-swift's logging.jsonl. */
import { createReadStream } from "node:fs";
import { basename } from "node:path/posix";
import { treeOf } from "../../../formats/peft/find-adapters.ts";
import type { JobContext } from "../job-context.ts";
import { lineSplitter } from "./run-program.ts";

const SWIFT_STEP = "global_step/max_steps";
const NOT_CURVES = ["step", "epoch"];
const MAX_CURVES = 20;
const MAX_STEP = 2 ** 31 - 1;
/** Python writes these into JSON, which has no such words. */
const NOT_FINITE = /(?<=": )(?:NaN|-?Infinity)(?=[,}])/g;

/** Null for a summary, or for a line that is not a step's row. */
function rowIn(line: string): { step: number; steps: number; row: object } | null {
  try {
    const row = JSON.parse(line.replace(NOT_FINITE, "null"), (_, value) => value ?? Number.NaN);
    const [step, steps] = String(row[SWIFT_STEP] ?? row.step)
      .split("/")
      .map(Number);
    return Number.isInteger(step) && step >= 0 && !("train_runtime" in row) ? { step, steps, row } : null;
  } catch {
    return null;
  }
}

/** One file is one run of training. Each run's steps are counted on from the last, so that they share their curves. */
export class MetricsLog {
  private readonly runs = new Map<string, { bytesRead: number; add(text: string): void }>();
  private readonly curves = new Set<string>();
  private lastStep = 0;

  constructor(
    private readonly folder: string,
    private readonly fileName: string,
    private readonly expectedRuns: number,
    private readonly context: JobContext,
  ) {}

  /** Reads what has been added since the last call. */
  async read(): Promise<void> {
    const files = [...(await treeOf(this.folder, ""))].filter(([name]) => basename(name) === this.fileName);
    for (const [, path] of files) {
      const run = this.runs.get(path) ?? this.open(path);
      const stream = createReadStream(path, { start: run.bytesRead, encoding: "utf8" });
      for await (const text of stream) run.add(text);
      run.bytesRead += stream.bytesRead;
    }
  }

  private open(path: string): { bytesRead: number; add(text: string): void } {
    const earlierRuns = this.runs.size;
    let earlierSteps: number | undefined;
    const { add } = lineSplitter([], (line) => {
      const { step = 0, steps, row } = rowIn(line) ?? {};
      if (!row) return;
      earlierSteps ??= this.lastStep;
      this.measure(row, Math.min(earlierSteps + step, MAX_STEP));
      if (!steps) return;
      const run = this.expectedRuns > 1 ? `Run ${earlierRuns + 1} of ${this.expectedRuns}, step` : "Step";
      void this.context.progress((earlierRuns + step / steps) / this.expectedRuns, `${run} ${step} of ${steps}`);
    });
    const run = { bytesRead: 0, add };
    this.runs.set(path, run);
    return run;
  }

  private measure(row: object, step: number): void {
    this.lastStep = Math.max(this.lastStep, step);
    for (const [name, value] of Object.entries(row)) {
      if (typeof value !== "number" || NOT_CURVES.includes(name) || !/^[ -~]{1,100}$/.test(name)) continue;
      if (this.curves.size < MAX_CURVES) this.curves.add(name);
      if (this.curves.has(name)) this.context.measure(name, step, value);
    }
  }
}
