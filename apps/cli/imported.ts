/** Follows an import to its end, and says what it made. */
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { formatCount } from "../../core/format.ts";
import type { Reading } from "../../core/jobs/import.ts";
import type { Domain } from "../../core/records.ts";
import type { Client } from "./client.ts";
import { followJob } from "./follow-jobs.ts";
import { print, table } from "./output.ts";

export interface Imported {
  id: string;
  name: string;
  kind: "RECORDS" | "ANSWER_LOG";
  domain: Uppercase<Domain>;
  contentHash: string;
  version: number;
  studentCount: number;
  importJob: { id: string };
  report: Reading & {
    trainRecords: number;
    testRecords: number;
    guidanceSources: string[];
    notes: string[];
    leakage: string[];
  };
}

const FIELDS = `id name version kind domain contentHash studentCount importJob { id }
  report { format read students skipped { reason count example } trainRecords testRecords guidanceSources notes leakage }`;

export function describeReading({ format, read, students, skipped }: Reading, domain: Domain): string {
  const { units, learners } = format.startsWith("authors")
    ? { units: "records", learners: "students" }
    : DOMAIN_RULES[domain].nouns;
  const summary = `Read ${formatCount(read)} ${units} of ${formatCount(students)} ${learners} (${format}).`;
  if (skipped.length === 0) return summary;
  return `${summary}\n${table(
    ["Skipped", "Count", "First one"],
    skipped.map((skip) => [skip.reason, formatCount(skip.count), skip.example]),
  )}`;
}

export async function followImport(client: Client, id: string): Promise<Imported> {
  await followJob(client, (await client.read<Imported>("dataset", id, FIELDS)).importJob.id);
  return client.read("dataset", id, FIELDS);
}

export function printImported({ report, importJob: _finished, ...dataset }: Imported, json?: boolean): void {
  const domain = dataset.domain.toLowerCase() as Domain;
  const isLog = dataset.kind === "ANSWER_LOG";
  print(json, { ...report, kind: dataset.kind, ...(!isLog && { domain }), dataset }, () => {
    const version = dataset.version > 1 ? `version ${dataset.version} of ` : "";
    const made = `Made ${version}the ${isLog ? "answer log" : "dataset"} "${dataset.name}" (${dataset.id}) with ${formatCount(dataset.studentCount)} students.`;
    return [describeReading(report, domain), made, ...report.leakage, ...report.notes].join("\n");
  });
}
