/** What `import`, `run` and `trace` share: files in, a queued import out. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { DOMAINS, type Domain } from "../../core/records.ts";
import type { SourceFile } from "../../formats/source-file.ts";
import type { Client } from "./client.ts";
import { wholeNumber } from "./parsers.ts";

export interface DatasetOptions {
  name?: string;
  students?: { studentCount: number } | { studentNames: string[] };
  trainRecords?: number;
  testRecords?: number;
  seed?: number;
  domain?: Domain;
  columns?: Record<string, string>;
  synthetic?: boolean;
  allowLeakage?: boolean;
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

function columns(text: string, earlier: object = {}): Record<string, string> {
  const pairs = text.split(/,(?=\s*\w+=)/).map((pair) => /^\s*(\w+)=(.*)$/.exec(pair)?.slice(1));
  if (pairs.every((pair) => pair !== undefined)) return { ...earlier, ...Object.fromEntries(pairs) };
  throw new InvalidArgumentError("Give pairs such as student=UserId,question=QuestionId.");
}

/** The options that an answer log has too. */
export function takingTables(command: Command): Command {
  return command
    .option("--columns <key=header,...>", "which of a table's columns hold what", columns)
    .option("--synthetic", "label the records, and all figures on them, as generated")
    .option("--name <name>", "a name for the result");
}

export function takingFiles(command: Command): Command {
  return takingTables(command)
    .argument("<files...>", "chess games, answer tables, essays or the authors' data: files, archives or folders")
    .addOption(new Option("--domain <domain>", "told from the files unless given").choices(DOMAINS))
    .option("--allow-leakage", "import even if test data is found in training data")
    .option("--students <n|a,b,c>", "how many students, or which (separate with ; if names hold commas)", students)
    .option("--train-records <n>", "training records per student", wholeNumber(1, 1_000_000))
    .option("--test-records <n>", "test records per student", wholeNumber(1, 1_000_000))
    .option("--seed <n>", "decides everything random (default: 42)", wholeNumber(0));
}

export function importOptions({
  students,
  trainRecords,
  testRecords,
  seed,
  columns,
  allowLeakage,
}: DatasetOptions): object {
  return { ...students, trainRecords, testRecords, seed, columns, allowLeakage };
}

/** With a null `kind`, the server tells it from the files. */
export async function queueImport(
  client: Client,
  files: SourceFile[],
  options: DatasetOptions,
  kind: "RECORDS" | "ANSWER_LOG" | null = "RECORDS",
): Promise<string> {
  const uploadIds = await client.uploadAll(files);
  const { name, domain, synthetic } = options;
  const { importDataset } = await client.query<{ importDataset: { id: string } }>(
    "mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { id } }",
    { input: { uploadIds, kind, name, domain: domain?.toUpperCase(), synthetic, ...importOptions(options) } },
  );
  return importDataset.id;
}
