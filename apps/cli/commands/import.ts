import { Command } from "commander";
import type { Reading } from "../../../core/jobs/import.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, queueImport, requireFiles, takingFiles } from "../dataset-options.ts";
import { followJobs, JOB_FIELDS, type JobState } from "../follow-jobs.ts";
import { count, print, table } from "../output.ts";

interface Imported {
  id: string;
  name: string;
  contentHash: string;
  studentCount: number;
  importJob: JobState;
  report: Reading & { trainRecords: number; testRecords: number; guidanceSources: string[]; notes: string[] };
}

const DATASET = `query ($id: ID!) { dataset(id: $id) {
  id name contentHash studentCount importJob { ${JOB_FIELDS} }
  report { format read students skipped { reason count example } trainRecords testRecords guidanceSources notes }
} }`;

function describeReading({ format, read, students, skipped }: Reading): string {
  const summary = `Read ${count(read)} games of ${count(students)} players (${format}).`;
  if (skipped.length === 0) return summary;
  return `${summary}\n${table(
    ["Skipped", "Games", "First one"],
    skipped.map((skip) => [skip.reason, count(skip.count), skip.example]),
  )}`;
}

async function importFiles(client: Client, paths: string[], options: DatasetOptions): Promise<Imported> {
  const id = await queueImport(client, paths, options);
  const read = async (): Promise<Imported> => (await client.query<{ dataset: Imported }>(DATASET, { id })).dataset;
  const { importJob } = await read();
  await followJobs(
    () => read().then(({ importJob: job }) => ({ progress: job.progress, jobs: [job] })),
    () => client.query("mutation ($id: ID!) { cancelJob(id: $id) { id } }", { id: importJob.id }),
  );
  return read();
}

export const importCommand = connectable(takingFiles(new Command("import")))
  .description("make a dataset from files")
  .option("--dry-run", "only say what the files hold; needs no server")
  .action(async (paths: string[], options: ConnectOptions & DatasetOptions & { dryRun?: boolean }) => {
    await requireFiles(paths);
    if (options.dryRun) {
      const { surveyFiles } = await import("../../runner/import/survey.ts");
      const reading = await surveyFiles(paths);
      return print(options.json, reading, () => describeReading(reading));
    }
    const imported = await withServer(options, (client) => importFiles(client, paths, options), { runsJobs: true });
    const { report, importJob: _finished, ...dataset } = imported;
    print(options.json, { ...report, dataset }, () => {
      const made = `Made the dataset "${dataset.name}" (${dataset.id}) with ${count(dataset.studentCount)} students.`;
      return [describeReading(report), made, ...report.notes].join("\n");
    });
  });
