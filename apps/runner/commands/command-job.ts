/** Runs one of the operator's commands in a fresh folder: its inputs, then the program, then its outputs. */
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Placeholder } from "../../../core/commands/declaration.ts";
import type { CommandInput, CommandResult } from "../../../core/commands/messages.ts";
import { fillPlaceholders } from "../../../core/commands/placeholders.ts";
import { type JobContext, partOf } from "../job-context.ts";
import { withFolder } from "../language-model/scratch.ts";
import { collectOutputs } from "./collect-outputs.ts";
import { environmentOf } from "./environment.ts";
import { MetricsLog } from "./metrics-log.ts";
import { prepareInputs } from "./prepare-inputs.ts";
import { prepareTraining } from "./prepare-training.ts";
import { type Exit, runProgram } from "./run-program.ts";
import { Transcript } from "./transcript.ts";
import { openWorkspace } from "./workspace.ts";

const METRICS_POLL_MS = 1000;
const HOUR_MS = 3_600_000;
/** How the authors' `train` ends once it has been through a roster with failures in it. */
const SOME_STUDENTS_FAILED = 1;

async function withCurves(running: Promise<Exit>, metrics: MetricsLog): Promise<Exit> {
  for (;;) {
    const exit = await Promise.race([running, setTimeout(METRICS_POLL_MS)]);
    // A trainer deletes old checkpoints while we look. The next look finds what this one missed.
    await metrics.read().catch((error) => {
      if (error.code !== "ENOENT") throw error;
    });
    if (exit) return exit;
  }
}

export function runCommand(input: CommandInput, context: JobContext): Promise<CommandResult> {
  const { declaration, parameters, domain, seed, recipe, students } = input;
  const { program, outputs } = declaration;

  return withFolder(async (folder) => {
    await context.progress(0, "Writing the inputs");
    const workspace = await openWorkspace(folder, domain);
    const { root, output, gpus } = workspace;
    await prepareInputs(input, workspace, context);
    const records = recipe && (await prepareTraining(input, recipe, workspace, context));
    const baseModel = recipe?.baseModel ?? input.adapters[0]?.baseModel;
    const offered: Record<Placeholder, string | number> = { ...workspace, domain, seed, baseModel };
    const values = Object.fromEntries(
      Object.entries({ ...offered, ...parameters }).map(([name, value]) => [name, String(value)]),
    );
    const command = [program, ...declaration.arguments.map((argument) => fillPlaceholders(argument, values))];

    context.log(`Running ${JSON.stringify(command)}`);
    await context.progress(0.05, `Running ${basename(program)}`);
    const transcript = new Transcript(context, outputs.studentFailure);
    const started = performance.now();
    const environment = environmentOf(declaration, values, context);
    const running = runProgram(command, root, environment, (line) => transcript.add(line));
    const runs = outputs.adapters === "students" ? students.length : 1;
    const metrics = outputs.metrics && new MetricsLog(output, outputs.metrics, runs, partOf(context, 0.05, 0.95));
    const exit = await (metrics ? withCurves(running, metrics) : running);
    const gpuHours = (gpus * (performance.now() - started)) / HOUR_MS;
    transcript.end();

    const failed = students.filter(({ pseudonym }) => transcript.failures.has(pseudonym));
    const isPartial = exit.code === SOME_STUDENTS_FAILED && failed.length > 0 && failed.length < students.length;
    if (exit.code !== 0 && !isPartial) throw transcript.errorFor(basename(program), exit);
    return { ...(await collectOutputs(output, input, { failed, records }, partOf(context, 0.95, 1))), gpuHours };
  });
}
