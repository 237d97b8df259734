/** Runs one of the trainer's Python modules. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { InputError } from "../../../core/input-error.ts";
import { OutOfMemoryError } from "../../../core/jobs/out-of-memory.ts";
import type { JobContext } from "../job-context.ts";
import { setUpTrainer, TRAINER_PROJECT, trainerPython } from "./environment.ts";
import { newFolder, removeFolder } from "./scratch.ts";

const ERRORS = { "bad-input": InputError, "out-of-memory": OutOfMemoryError, error: Error };

type CommonEvent =
  { event: "log"; message: string } | { event: "failure"; cause: keyof typeof ERRORS; message: string };

interface TrainerOptions {
  /** More than one makes a data-parallel group, with a GPU each. */
  processes?: number;
  stdin?: Readable;
  env?: Record<string, string>;
}

const ENVIRONMENT = {
  HF_HUB_DISABLE_TELEMETRY: "1",
  HF_HUB_DISABLE_PROGRESS_BARS: "1",
  PYTHONPATH: TRAINER_PROJECT,
  // Containers often forbid it, and compiling PyTorch anew triples the time to start.
  PYTHONDONTWRITEBYTECODE: "",
  // Threads that spin while they wait would stall another job on the same cores.
  OMP_WAIT_POLICY: "PASSIVE",
};

/** Yields its events, and throws what it fails with. Leaving the loop early ends it. */
export async function* runTrainer<Event extends { event: string }>(
  context: Pick<JobContext, "log">,
  module: string,
  request: object,
  { processes = 1, stdin, env }: TrainerOptions = {},
): AsyncGenerator<Event, void> {
  if (!existsSync(trainerPython())) context.log("Installing the trainer's Python packages, about 6 GB, once.");
  await setUpTrainer();
  const folder = await newFolder();
  const requestFile = join(folder, "request.json");
  await writeFile(requestFile, JSON.stringify(request));

  const group = processes > 1 ? ["-m", "torch.distributed.run", "--standalone", `--nproc-per-node=${processes}`] : [];
  const { STUDENTSIM_JOB_TOKEN: _notTheTrainersBusiness, ...inherited } = process.env;
  const child = spawn(trainerPython(), [...group, "-m", `trainer.${module}`, requestFile], {
    cwd: folder,
    env: { ...inherited, ...ENVIRONMENT, ...env },
  });
  const closed = once(child, "close");
  // If it dies while it is being written to, how it died says more.
  stdin?.pipe(child.stdin.on("error", () => {}));
  createInterface(child.stderr).on("line", (line) => line.trim() && context.log(line));
  try {
    for await (const line of createInterface(child.stdout)) {
      const event: CommonEvent = JSON.parse(line);
      if (event.event === "failure") throw new ERRORS[event.cause](event.message);
      if (event.event === "log") context.log(event.message);
      else yield event as Event;
    }
    const [code, signal] = await closed;
    if (signal === "SIGKILL") throw new OutOfMemoryError("The trainer was killed, as Linux does when memory runs out.");
    if (code !== 0) throw new Error(`The trainer ended with ${signal ?? `code ${code}`}.`);
  } finally {
    child.kill();
    await closed;
    await removeFolder(folder);
  }
}
