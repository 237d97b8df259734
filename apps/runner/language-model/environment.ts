/** The trainer's Python environment. It is named after the lock file, so versions of the lab never share one. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { INSTALLATION } from "../../../runtime/installation.ts";

export const TRAINER_PROJECT = join(INSTALLATION, "apps/trainer");

export function trainerEnvironment(): string {
  const lock = createHash("sha256").update(readFileSync(join(TRAINER_PROJECT, "uv.lock")));
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(cache, "studentsim-lab", `trainer-${lock.digest("hex").slice(0, 12)}`);
}

export const trainerPython = (): string => join(trainerEnvironment(), "bin/python");

export const NO_UV = "Language models need uv on the PATH of the machine that runs the job: `pip install uv`.";

/** Quick once it is there, and safe for several jobs at once, as uv locks it. */
export async function setUpTrainer(): Promise<void> {
  const env = { ...process.env, UV_PROJECT_ENVIRONMENT: trainerEnvironment() };
  const sync = ["sync", "--frozen", "--no-dev", "--inexact", "--quiet", "--project", TRAINER_PROJECT];
  await promisify(execFile)("uv", sync, { env }).catch(({ code, stderr }) => {
    throw new Error(code === "ENOENT" ? NO_UV : `uv could not set up the trainer: ${stderr}`);
  });
}
