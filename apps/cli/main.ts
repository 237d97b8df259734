#!/usr/bin/env node
import { Command } from "commander";
import { InputError } from "../../core/input-error.ts";
import { MANIFEST } from "../../runtime/installation.ts";
import { adaptersCommand } from "./commands/adapters.ts";
import { backupCommand } from "./commands/backup.ts";
import { commandsCommand } from "./commands/commands.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { experimentCommand } from "./commands/experiment.ts";
import { exportCommand } from "./commands/export.ts";
import { importCommand } from "./commands/import.ts";
import { jobsCommand } from "./commands/jobs.ts";
import { lichessCommand } from "./commands/lichess.ts";
import { onnxCommand } from "./commands/onnx.ts";
import { queryCommand } from "./commands/query.ts";
import { recipesCommand } from "./commands/recipes.ts";
import { reportCommand } from "./commands/report.ts";
import { restoreCommand } from "./commands/restore.ts";
import { rewardCommand } from "./commands/reward.ts";
import { runCommand } from "./commands/run.ts";
import { serveCommand } from "./commands/serve.ts";
import { studentsCommand } from "./commands/students.ts";
import { submitCommand } from "./commands/submit.ts";
import { tokenCommand } from "./commands/token.ts";
import { traceCommand } from "./commands/trace.ts";
import { tutorsCommand } from "./commands/tutors.ts";
import { usersCommand } from "./commands/users.ts";
import { vllmCommand } from "./commands/vllm.ts";
import { printable } from "./output.ts";

const WRONG_USAGE = 2;

const { version, description } = MANIFEST;
const program = new Command("studentsim-lab").description(description).version(version);
for (const command of [
  serveCommand,
  runCommand,
  tutorsCommand,
  traceCommand,
  importCommand,
  exportCommand,
  submitCommand,
  experimentCommand,
  lichessCommand,
  studentsCommand,
  reportCommand,
  recipesCommand,
  tokenCommand,
  queryCommand,
  jobsCommand,
  commandsCommand,
  adaptersCommand,
  onnxCommand,
  vllmCommand,
  rewardCommand,
  usersCommand,
  backupCommand,
  restoreCommand,
  doctorCommand,
]) {
  program.addCommand(command);
}

function exitWithUsageCode(command: Command): void {
  command.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_USAGE));
  command.commands.forEach(exitWithUsageCode);
}
exitWithUsageCode(program);

try {
  await program.parseAsync();
} catch (error) {
  // Errors of the operating system, such as a folder that cannot be written, say all that a user needs.
  const isExplained = error instanceof InputError || (error instanceof Error && "syscall" in error);
  console.error(isExplained ? `error: ${printable(error.message)}` : error);
  process.exitCode = 1;
}
