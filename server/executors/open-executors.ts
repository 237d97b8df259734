import type { Configuration } from "../configuration.ts";
import type { Executor } from "./executor.ts";
import { LocalExecutor, type LocalOptions } from "./local-executor.ts";
import { RayExecutor } from "./ray-executor.ts";
import type { ExecutorSettings } from "./settings.ts";
import { SlurmExecutor } from "./slurm-executor.ts";

export interface ExecutorCheck {
  name: string;
  isReady: boolean;
  /** What was found, or what is missing. */
  detail: string;
}

/** Asks no cluster anything. `signal` ends the questions that are open when the server stops. */
export async function openExecutors(
  { executors }: Configuration,
  local: LocalOptions,
  signal?: AbortSignal,
): Promise<Map<string, Executor>> {
  async function open(settings: ExecutorSettings): Promise<Executor> {
    if (settings.kind === "local") return LocalExecutor.open(settings, local);
    return settings.kind === "slurm" ? new SlurmExecutor(settings, signal) : new RayExecutor(settings, signal);
  }
  return new Map((await Promise.all(executors.map(open))).map((executor) => [executor.settings.name, executor]));
}

/** Submits nothing, and needs no running server. */
export async function checkExecutors(configuration: Configuration): Promise<ExecutorCheck[]> {
  const executors = await openExecutors(configuration, { folder: "" });
  return Promise.all(
    [...executors].map(([name, executor]) =>
      executor.check().then(
        (detail) => ({ name, isReady: true, detail }),
        (error) => ({ name, isReady: false, detail: error.message }),
      ),
    ),
  );
}
