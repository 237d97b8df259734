import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import type { Executor, Launch, Runner } from "./executor.ts";

const RUNNER = fileURLToPath(new URL("../../apps/runner/main.js", import.meta.url));
const KEPT_STDERR_CHARACTERS = 2000;
/** A job takes one core, and an experiment has at most four ready at once. */
export const DEFAULT_SLOTS = Math.min(availableParallelism(), 4);

function start({ serverUrl, secret }: Launch): Runner {
  const { DATABASE_URL: _notTheRunnersBusiness, ...environment } = process.env;
  const child = spawn(process.execPath, [RUNNER], {
    // Arguments are visible to every user of the machine; the environment is not.
    env: { ...environment, STUDENTSIM_URL: serverUrl, STUDENTSIM_JOB_TOKEN: secret, ORT_DISABLE_TELEMETRY: "1" },
    // The runner exits when the channel closes, so it cannot outlive a server that was killed.
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    // In a group of its own, it is spared the terminal's Ctrl-C, which would read as a crash.
    detached: true,
  });

  let stderr = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS);
  });
  const ended = new Promise<string>((resolve) => {
    child.once("error", (error) => resolve(`The runner could not be started: ${error.message}.`));
    child.once("exit", (code, signal) => {
      const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
      resolve(`The runner ${how} before it finished. ${stderr}`.trim());
    });
  });
  return { ended, kill: () => child.kill("SIGKILL") };
}

export const localExecutor = (slots: number): Executor => ({ slots, start });
