import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { importOptionsSchema } from "../../../core/jobs/import.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, importOptions, queueImport, takingFiles } from "../dataset-options.ts";
import { describeReading, followImport, type Imported, printImported } from "../imported.ts";
import { localFiles } from "../local-files.ts";
import { print } from "../output.ts";

interface ImportOptions extends ConnectOptions, DatasetOptions {
  answerLog?: boolean;
  dryRun?: boolean;
  addTo?: string;
  replace?: boolean;
}

const ADD = `mutation ($id: ID!, $uploadIds: [ID!]!, $studentNames: [String!], $replace: Boolean) {
  dataset: addToDataset(id: $id, uploadIds: $uploadIds, studentNames: $studentNames, replace: $replace) { id }
}`;
/** A version keeps these from the one before. */
const INHERITED = [
  "answerLog",
  "domain",
  "columns",
  "synthetic",
  "name",
  "allowLeakage",
  "trainRecords",
  "testRecords",
  "seed",
];

async function queueVersion(
  client: Client,
  files: SourceFile[],
  { addTo, students, replace }: ImportOptions,
): Promise<string> {
  if (students && "studentCount" in students) throw new InputError("With --add-to, --students names those who join.");
  const uploadIds = await client.uploadAll(files);
  return (await client.query<{ dataset: { id: string } }>(ADD, { id: addTo, uploadIds, replace, ...students })).dataset
    .id;
}

async function importFiles(client: Client, files: SourceFile[], options: ImportOptions): Promise<Imported> {
  const kind = options.answerLog ? "ANSWER_LOG" : null;
  const id = await (options.addTo ? queueVersion(client, files, options) : queueImport(client, files, options, kind));
  return followImport(client, id);
}

async function survey(files: SourceFile[], options: ImportOptions): Promise<void> {
  const { identify } = await import("../../../formats/identify.ts");
  const parsed = importOptionsSchema.parse(importOptions(options));
  const identified = options.answerLog ? null : await identify(files, options.domain, parsed.columns);
  if (!identified || identified.isOnlyAnswerLog) {
    const { readLog } = await import("../../../formats/answer-logs/read-log.ts");
    const { log, reading, notes, timeless } = await readLog(files, parsed.columns);
    const counts = { items: log.items.length, skills: log.skills.length };
    return print(options.json, { ...reading, kind: "ANSWER_LOG", ...counts, timeless, notes }, () =>
      [describeReading(reading, "math"), ...notes].join("\n"),
    );
  }
  const { domain, kind } = identified;
  const importer = await (await import("../../runner/datasets/importers.ts")).importerFor(domain, kind);
  const reading = await importer.survey(files, parsed);
  return print(options.json, { ...reading, kind: "RECORDS", domain }, () => describeReading(reading, domain));
}

export const importCommand = connectable(takingFiles(new Command("import")))
  .description("make a dataset from files")
  .addOption(
    new Option(
      "--answer-log",
      "keep only right and wrong, for knowledge tracing, even where the answers are there",
    ).conflicts("domain"),
  )
  .addOption(new Option("--add-to <dataset>", "make a new version of the dataset with this id").conflicts(INHERITED))
  .option("--replace", "with --add-to: these files take the place of the earlier ones")
  .option("--dry-run", "only say what the files hold; needs no server")
  .action(async (paths: string[], options: ImportOptions) => {
    const files = await localFiles(paths);
    if (options.dryRun) return survey(files, options);
    const imported = await withServer(options, (client) => importFiles(client, files, options), {
      runsJobs: true,
      makesLab: true,
    });
    printImported(imported, options.json);
  });
