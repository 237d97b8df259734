import { setTimeout } from "node:timers/promises";
import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { DOMAINS } from "../../../core/records.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { saveDownload } from "../download.ts";
import { describePreview, describeReceipt, PREVIEW, type Preview, RECEIPT, type Receipt } from "../erasure-report.ts";
import { followJobs, JOB_FIELDS, type JobState } from "../follow-jobs.ts";
import { print, table } from "../output.ts";

const POLL_MS = 250;

type PersonOptions = ConnectOptions & { domain?: string; spare?: string[] };

interface Listed {
  id: string;
  pseudonym: string;
  outsideName: string | null;
  dataset: { name: string };
}

const aboutPerson = (name: string): Command =>
  connectable(new Command(name))
    .argument("<student>", "a student's id or, with --domain, an outside name")
    .addOption(new Option("--domain <domain>", "find them by name, in pools and answer logs too").choices(DOMAINS))
    .option("--spare <dataset-id...>", "datasets in which the name is someone else's");

const personOf = (student: string, { domain, spare }: PersonOptions): object => ({
  ...(domain ? { name: student, domain: domain.toUpperCase() } : { studentId: student }),
  sparedDatasetIds: spare,
});

async function previewOf(client: Client, person: object, fields = PREVIEW): Promise<Preview> {
  const query = `query ($person: PersonInput!) { erasurePreview(person: $person) { ${fields} } }`;
  return (await client.query<{ erasurePreview: Preview }>(query, { person })).erasurePreview;
}

const receiptOf = (client: Client, id: string): Promise<Receipt> => client.read("erasure", id, RECEIPT);

/** Ctrl-C only ends the waiting: the server, or the next one, finishes an erasure. */
async function erasePerson(client: Client, person: object): Promise<Receipt> {
  const mutation = "mutation ($person: PersonInput!) { eraseStudent(person: $person) { id } }";
  const { id } = (await client.query<{ eraseStudent: { id: string } }>(mutation, { person })).eraseStudent;
  for (; ; await setTimeout(POLL_MS)) {
    const receipt = await receiptOf(client, id);
    if (receipt.completedAt) return receipt;
    const stuck = receipt.jobs.find(
      ({ status }) => status !== "QUEUED" && status !== "RUNNING" && status !== "SUCCEEDED",
    );
    if (stuck)
      throw new InputError(`Erasure ${id} is not complete: job ${stuck.id} is ${stuck.status}. Retry that job.`);
  }
}

async function retrainDataset(client: Client, datasetId: string): Promise<JobState[]> {
  const mutation = `mutation ($datasetId: ID!) { jobs: retrainWithdrawn(datasetId: $datasetId) { ${JOB_FIELDS} } }`;
  let { jobs } = await client.query<{ jobs: JobState[] }>(mutation, { datasetId });
  async function poll(): Promise<{ progress: number; jobs: JobState[] }> {
    jobs = await Promise.all(
      jobs.map((job) => (job.status === "SUCCEEDED" ? job : client.read<JobState>("job", job.id, JOB_FIELDS))),
    );
    return { progress: jobs.reduce((done, { progress }) => done + progress / jobs.length, 0), jobs };
  }
  await followJobs(poll, () => {
    const job = jobs.find(({ status }) => status === "RUNNING" || status === "QUEUED");
    return client.cancel("job", job?.id ?? "");
  });
  return jobs;
}

const list = connectable(new Command("list"))
  .description("list the first 1,000 students, with their ids")
  .argument("[search]", "part of a name or a pseudonym")
  .action(async (search: string | undefined, options: ConnectOptions) => {
    const query = `query ($search: String) {
      students(filter: { search: $search }, first: 1000) { nodes { id pseudonym outsideName dataset { name } } } }`;
    const { students } = await withServer(options, (client) =>
      client.query<{ students: { nodes: Listed[] } }>(query, { search }),
    );
    print(options.json, { students: students.nodes }, () =>
      table(
        ["Id", "Pseudonym", "Name", "Dataset"],
        students.nodes.map(({ id, pseudonym, outsideName, dataset }) => [
          id,
          pseudonym,
          outsideName ?? "",
          dataset.name,
        ]),
      ),
    );
  });

const exportData = aboutPerson("export")
  .description("save all that is held about one person, as a zip with an index")
  .argument("<file>")
  .action(async (student: string, file: string, options: PersonOptions) => {
    await withServer(options, async (client) => {
      const { exportPath } = await previewOf(client, personOf(student, options), "exportPath");
      if (!exportPath) throw new InputError("No dataset holds this person.");
      await saveDownload(client, exportPath, file);
    });
    print(options.json, { file }, () => `Wrote ${file}.`);
  });

const erase = aboutPerson("erase")
  .description("show what erasing a person would remove and, with --yes, remove it for good")
  .option("--yes", "erase them")
  .action(async (student: string, options: PersonOptions & { yes?: boolean }) => {
    const person = personOf(student, options);
    if (options.yes) {
      const receipt = await withServer(options, (client) => erasePerson(client, person), { runsJobs: true });
      return print(options.json, { receipt }, () => describeReceipt(receipt));
    }
    const preview = await withServer(options, (client) => previewOf(client, person));
    print(
      options.json,
      { preview },
      () => `${describePreview(preview)}\n\nNothing has been erased. Add --yes to do it.`,
    );
  });

const retrain = connectable(new Command("retrain"))
  .description("train anew all that erasures withdrew from a dataset, and evaluate it again")
  .argument("<dataset-id>")
  .action(async (datasetId: string, options: ConnectOptions) => {
    const jobs = await withServer(options, (client) => retrainDataset(client, datasetId), { runsJobs: true });
    print(options.json, { jobs }, () => (jobs.length > 0 ? `Ran ${jobs.length} jobs.` : "Nothing awaits retraining."));
  });

const receipts = connectable(new Command("receipts"))
  .description("print the receipts of the latest 100 erasures, or one of them")
  .argument("[erasure-id]")
  .action(async (id: string | undefined, options: ConnectOptions) => {
    const all = `{ erasures(first: 100) { nodes { ${RECEIPT} } } }`;
    const receipts = await withServer(options, async (client) =>
      id ? [await receiptOf(client, id)] : (await client.query<{ erasures: { nodes: Receipt[] } }>(all)).erasures.nodes,
    );
    print(options.json, { receipts }, () => receipts.map(describeReceipt).join("\n\n") || "Nobody has been erased.");
  });

const lift = connectable(new Command("lift"))
  .description("let imports take an erased name again")
  .argument("<erasure-id>")
  .action(async (id: string, options: ConnectOptions) => {
    await withServer(options, (client) => client.query("mutation ($id: ID!) { liftErasure(id: $id) { id } }", { id }));
    print(options.json, { id }, () => "Imports will take this name again.");
  });

export const studentsCommand = new Command("students")
  .description("list students, and export or erase one")
  .addCommand(list, { isDefault: true })
  .addCommand(exportData)
  .addCommand(erase)
  .addCommand(retrain)
  .addCommand(receipts)
  .addCommand(lift);
