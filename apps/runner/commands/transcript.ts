import { OutOfMemoryError } from "../../../core/jobs/out-of-memory.ts";
import type { JobContext } from "../job-context.ts";
import type { Exit } from "./run-program.ts";

const MAX_LOGGED_CHARACTERS = 10_000_000;
/** A line takes a row of the database, however short it is. */
const LINE_COST = 50;
const LAST_LINES = 50;
const QUOTED_LINES = 5;
/** As PyTorch, CUDA and Python say it. */
const OUT_OF_MEMORY =
  /CUDA( error:)? out of memory|\b(OutOf)?MemoryError\b|DefaultCPUAllocator: (can't allocate|not enough)/;

/** Passes a command's lines to the job's log, and keeps what explains how it ended. */
export class Transcript {
  /** The names in the lines that report a student's failure. */
  readonly failures = new Set<string>();
  private readonly lastLines: string[] = [];
  private memoryLine: string | undefined;
  private characters = 0;

  constructor(
    private readonly context: JobContext,
    private readonly studentFailure: string | undefined,
  ) {}

  add(line: string): void {
    const wasLogging = this.isLogging;
    this.characters += Math.max(line.length, LINE_COST);
    if (this.isLogging) this.context.log(line);
    else if (wasLogging) this.context.log("The log is full. The command goes on, and its last lines will be added.");
    if (this.lastLines.push(line) > LAST_LINES) this.lastLines.shift();
    if (OUT_OF_MEMORY.test(line)) this.memoryLine = line;
    const name = this.studentFailure && line.split(this.studentFailure)[1]?.match(/^\s*([\w-]+)/)?.[1];
    if (name) this.failures.add(name);
  }

  end(): void {
    if (!this.isLogging) for (const line of this.lastLines) this.context.log(line);
  }

  errorFor(program: string, { code, signal }: Exit): Error {
    if (this.memoryLine) return new OutOfMemoryError(`${program} ran out of memory: ${this.memoryLine}`);
    if (signal === "SIGKILL") return new OutOfMemoryError(`${program} was killed, as Linux does when memory runs out.`);
    const ending = signal ? `was killed by ${signal}` : `exited with code ${code}`;
    const error = new Error([`${program} ${ending}.`, ...this.lastLines.slice(-QUOTED_LINES)].join("\n"));
    // The runner logs an error's stack, and ours says nothing of another program's fault.
    return Object.assign(error, { stack: undefined });
  }

  private get isLogging(): boolean {
    return this.characters <= MAX_LOGGED_CHARACTERS;
  }
}
