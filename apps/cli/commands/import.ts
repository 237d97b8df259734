import { Command, Option } from "commander";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import { importOptionsSchema, type Reading } from "../../../core/jobs/import.ts";
import type { Domain } from "../../../core/records.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, importOptions, queueImport, takingFiles } from "../dataset-options.ts";
import { followJobs, JOB_FIELDS, type JobState } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { count, print, table } from "../output.ts";

interface ImportOptions extends ConnectOptions, DatasetOptions {
  answerLog?: boolean;
  dryRun?: boolean;
}

interface Imported {
  id: string;
  name: string;
  kind: "RECORDS" | "ANSWER_LOG";
  domain: Uppercase<Domain>;
  contentHash: string;
  studentCount: number;
  importJob: JobState;
  report: Reading & {
    trainRecords: number;
    testRecords: number;
    guidanceSources: string[];
    notes: string[];
    leakage: string[];
  };
}

const DATASET = `query ($id: ID!) { dataset(id: $id) {
  id name kind domain contentHash studentCount importJob { ${JOB_FIELDS} }
  report { format read students skipped { reason count example } trainRecords testRecords guidanceSources notes leakage }
} }`;

function describeReading({ format, read, students, skipped }: Reading, domain: Domain): string {
  const { units, learners } = format.startsWith("authors")
    ? { units: "records", learners: "students" }
    : DOMAIN_RULES[domain].nouns;
  const summary = `Read ${count(read)} ${units} of ${count(students)} ${learners} (${format}).`;
  if (skipped.length === 0) return summary;
  return `${summary}\n${table(
    ["Skipped", "Count", "First one"],
    skipped.map((skip) => [skip.reason, count(skip.count), skip.example]),
  )}`;
}

async function importFiles(client: Client, files: SourceFile[], options: ImportOptions): Promise<Imported> {
  const id = await queueImport(client, files, options, options.answerLog ? "ANSWER_LOG" : null);
  const read = async (): Promise<Imported> => (await client.query<{ dataset: Imported }>(DATASET, { id })).dataset;
  const { importJob } = await read();
  await followJobs(
    () => read().then(({ importJob: job }) => ({ progress: job.progress, jobs: [job] })),
    () => client.query("mutation ($id: ID!) { cancelJob(id: $id) { id } }", { id: importJob.id }),
  );
  return read();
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
  .option("--dry-run", "only say what the files hold; needs no server")
  .action(async (paths: string[], options: ImportOptions) => {
    const files = await localFiles(paths);
    if (options.dryRun) return survey(files, options);
    const imported = await withServer(options, (client) => importFiles(client, files, options), { runsJobs: true });
    const { report, importJob: _finished, ...dataset } = imported;
    const domain = dataset.domain.toLowerCase() as Domain;
    const isLog = dataset.kind === "ANSWER_LOG";
    print(options.json, { ...report, kind: dataset.kind, ...(!isLog && { domain }), dataset }, () => {
      const made = `Made the ${isLog ? "answer log" : "dataset"} "${dataset.name}" (${dataset.id}) with ${count(dataset.studentCount)} students.`;
      return [describeReading(report, domain), made, ...report.leakage, ...report.notes].join("\n");
    });
  });
