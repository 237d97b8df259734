/** What `import` and `run` share: files in, a queued import out. */
import { access, constants, stat } from "node:fs/promises";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../core/input-error.ts";
import type { Client } from "./client.ts";
import { wholeNumber } from "./parsers.ts";

export interface DatasetOptions {
  name?: string;
  students?: { studentCount: number } | { studentNames: string[] };
  trainRecords?: number;
  testRecords?: number;
  seed?: number;
}

function students(text: string): DatasetOptions["students"] {
  if (/^-?\d+$/.test(text)) return { studentCount: wholeNumber(1, 10_000)(text) };
  // A name such as "Carlsen, Magnus" holds a comma, so semicolons separate where there are any.
  const studentNames = text
    .split(text.includes(";") ? ";" : ",")
    .map((name) => name.trim())
    .filter(Boolean);
  if (studentNames.length === 0) throw new InvalidArgumentError("Give a number, or names such as ann,bob.");
  return { studentNames };
}

export function takingFiles(command: Command): Command {
  return command
    .argument("<files...>", "PGN or Lichess JSON, plain or compressed")
    .option("--name <name>", "a name for the result")
    .option("--students <n|a,b,c>", "how many students, or which (separate with ; if names hold commas)", students)
    .option("--train-records <n>", "training records per student", wholeNumber(1, 1_000_000))
    .option("--test-records <n>", "test records per student", wholeNumber(1, 1_000_000))
    .option("--seed <n>", "decides everything random (default: 42)", wholeNumber(0));
}

export async function requireFiles(paths: string[]): Promise<void> {
  for (const path of paths) {
    await access(path, constants.R_OK).catch(({ code }) => {
      throw new InputError(`${path}: ${code === "ENOENT" ? "there is no such file" : "this file cannot be read"}.`);
    });
    if (!(await stat(path)).isFile())
      throw new InputError(`${path}: this is not a file. Name the files in a folder one by one.`);
  }
}

export async function queueImport(client: Client, paths: string[], options: DatasetOptions): Promise<string> {
  const uploadIds: string[] = [];
  for (const path of paths) uploadIds.push(await client.upload(path));
  const { name, trainRecords, testRecords, seed } = options;
  const { importDataset } = await client.query<{ importDataset: { id: string } }>(
    "mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { id } }",
    { input: { uploadIds, name, ...options.students, trainRecords, testRecords, seed } },
  );
  return importDataset.id;
}
