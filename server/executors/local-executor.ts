import { type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { scratchName } from "../../core/jobs/runner-environment.ts";
import type { Dispatch } from "./dispatch.ts";
import type { Executor, Sighting, Submission } from "./executor.ts";
import { allowedGpus, type Gpu, readGpus } from "./gpus.ts";
import { countGpus } from "./placement.ts";
import { runProgram, sharedEnvironment } from "./programs.ts";
import { KEPT_OUTPUT_CHARACTERS, supervisorIn } from "./runner-script.ts";
import type { SettingsOf } from "./settings.ts";

/** A job takes one core, and an experiment has at most four ready at once. */
const CPU_SLOTS = Math.min(availableParallelism(), 4);
const READING_LASTS_MS = 2000;

export interface LocalOptions {
  /** Where it keeps track of its runners. */
  folder: string;
  slots?: number;
  /** Whether runners end when this process does. */
  isTemporary?: boolean;
  onExit?: () => void;
}

/**
 * Runs jobs on the server's machine. Each runner inherits the lock on a file that holds its process id. The kernel
 * drops that lock when it ends, so any later server can tell whether it lives, even if the id has been used again.
 */
export class LocalExecutor implements Executor {
  readonly starvesLargeRequests = false;
  readonly pollMs = 0;
  readonly slots: number;
  readonly maxGpus: number;
  private reading?: { at: number; gpus: Promise<Gpu[]> };

  private constructor(
    readonly settings: SettingsOf<"local">,
    private readonly options: LocalOptions,
    readonly devices: string[],
  ) {
    this.maxGpus = devices.length;
    this.slots = options.slots ?? CPU_SLOTS + devices.length;
  }

  /** A broken driver leaves it without GPUs, and `check` says why. */
  static async open(settings: SettingsOf<"local">, options: LocalOptions): Promise<LocalExecutor> {
    const gpus = allowedGpus(await readGpus().catch(() => []), settings.gpus, process.env.CUDA_VISIBLE_DEVICES);
    const devices = gpus.map(({ uuid }) => uuid);
    return new LocalExecutor(settings, options, devices);
  }

  async submit({ dispatch, environment }: Submission): Promise<string> {
    mkdirSync(this.pathOf(dispatch), { recursive: true });
    const [lock, output] = ["pid", "output"].map((name) => openSync(this.pathOf(dispatch, name), "a+"));
    try {
      tryLock(lock);
      const stdio: StdioOptions = ["ignore", output, output, lock, this.options.isTemporary ? "ipc" : "ignore"];
      const own = { CUDA_VISIBLE_DEVICES: dispatch.devices.join(","), STUDENTSIM_TRACKED_IN: this.pathOf(dispatch) };
      const child = spawn(process.execPath, [...process.execArgv, supervisorIn()], {
        // Arguments are visible to every user of the machine; the environment is not.
        env: { ...sharedEnvironment(), ...environment, ...own },
        stdio,
        // In a session of its own, it is spared the terminal's Ctrl-C.
        detached: true,
      });
      writeSync(lock, String(child.pid ?? ""));
      child.once("exit", () => this.options.onExit?.()).unref();
      await once(child, "spawn");
      return String(child.pid);
    } finally {
      for (const file of [lock, output]) closeSync(file);
    }
  }

  async observe(dispatches: Dispatch[]): Promise<Map<string, Sighting>> {
    const known = dispatches.filter((dispatch) => existsSync(this.pathOf(dispatch, "output")));
    return new Map(known.map((dispatch) => [dispatch.id, this.sight(dispatch)]));
  }

  async kill(dispatch: Dispatch): Promise<void> {
    const pid = Number(readFileSync(this.pathOf(dispatch, "pid"), "utf8"));
    try {
      if (pid > 0 && this.isAlive(dispatch)) for (const signal of ["SIGTERM", "SIGCONT"]) process.kill(pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }

  async release(dispatch: Dispatch): Promise<void> {
    // It is still there only if the runner was killed before it could clean up.
    const scratch = join(this.settings.scratch ?? tmpdir(), scratchName(dispatch.id));
    if (existsSync(scratch)) await runProgram(process.execPath, [supervisorIn(), "--clean-up", scratch]);
    await rm(this.pathOf(dispatch), { recursive: true, force: true });
  }

  async gpus(): Promise<Gpu[]> {
    if (this.devices.length === 0) return [];
    if (!this.reading || Date.now() - this.reading.at > READING_LASTS_MS) {
      this.reading = { at: Date.now(), gpus: readGpus().catch(() => []) };
    }
    return (await this.reading.gpus).filter(({ uuid }) => this.devices.includes(uuid));
  }

  async check(): Promise<string> {
    const found = await readGpus();
    const missing = this.settings.gpus?.find((wanted) => !found.some(({ index }) => index === wanted));
    if (missing !== undefined) throw new Error(`nvidia-smi lists no GPU ${missing}.`);
    return `This machine, with ${countGpus(this.maxGpus)}.`;
  }

  private pathOf({ id }: Dispatch, name = ""): string {
    return join(this.options.folder, id, name);
  }

  private isAlive(dispatch: Dispatch): boolean {
    const lock = openSync(this.pathOf(dispatch, "pid"), "a+");
    const isFree = tryLock(lock);
    closeSync(lock);
    return !isFree;
  }

  private sight(dispatch: Dispatch): Sighting {
    if (this.isAlive(dispatch)) return { state: "running" };
    const output = readFileSync(this.pathOf(dispatch, "output"), "utf8").slice(-KEPT_OUTPUT_CHARACTERS);
    return { state: "ended", cause: "LOST", message: `The runner ended before it finished. ${output}`.trim() };
  }
}
