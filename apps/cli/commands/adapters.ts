import { Command } from "commander";
import type { RunSummary } from "../../../core/comparison/run-summary.ts";
import { InputError } from "../../../core/input-error.ts";
import type { Domain } from "../../../core/records.ts";
import type { Client } from "../client.ts";
import { withInterval } from "../comparison-report.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { saveDownload } from "../download.ts";
import { followLaunch } from "../follow-launch.ts";
import { print, table } from "../output.ts";
import { positiveAmount, wholeNumber } from "../parsers.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";

interface Adapter {
  id: string;
  name: string;
  baseModel: string | null;
  job: { id: string };
  lineage: { origin: string };
}

interface RegisterOptions extends ConnectOptions {
  name?: string;
  owner?: string;
  baseModel?: string;
  parent?: string;
  datasetHash?: string;
  recipe?: string;
  seed?: number;
  gpuHours?: number;
}

interface Run {
  name: string;
  caveat: string | null;
  metrics: RunSummary;
}

const ADAPTERS = `adapters { id name kind baseModel versions gpuHours sha256 parent { id } job { id }
  lineage { origin datasetHash recipeName seed } }`;
const REGISTER = `mutation ($experimentId: ID!, $input: RegisterAdaptersInput!) {
  job: registerAdapters(experimentId: $experimentId, input: $input) { id }
}`;
const EVALUATE = `mutation ($jobId: ID!, $input: EvaluateAdaptersInput!) {
  run: evaluateAdapters(jobId: $jobId, input: $input) { id job { id } }
}`;
const RUN = "id name caveat metrics { fidelity { mean low high n } responsiveness { mean low high n } }";

async function adaptersOf(client: Client, experimentId: string): Promise<Adapter[]> {
  return (await client.read<{ adapters: Adapter[] }>("experiment", experimentId, ADAPTERS)).adapters;
}

function printAdapters({ json }: ConnectOptions, adapters: Adapter[]): void {
  const rows = adapters.map(({ id, name, baseModel, lineage, job }) => [
    id,
    name,
    baseModel ?? "compact",
    lineage.origin.toLowerCase(),
    job.id,
  ]);
  print(json, { adapters }, () => table(["Id", "Adapter", "Base model", "Origin", "Job"], rows));
}

async function register(
  client: Client,
  experimentId: string,
  paths: string[],
  { name, owner, baseModel, parent, datasetHash, recipe, seed, gpuHours }: RegisterOptions,
): Promise<Adapter[]> {
  // Loaded late, to keep the other commands quick to start.
  const { adapterFiles } = await import("../adapter-files.ts");
  const { dataset } = await client.read<{ dataset: { domain: string } }>(
    "experiment",
    experimentId,
    "dataset { domain }",
  );
  const files = await Promise.all(paths.map((path) => adapterFiles(path, dataset.domain.toLowerCase() as Domain)));
  const uploadIds = await client.uploadAll(files.flat());
  const input = {
    uploadIds,
    name,
    owner,
    baseModel,
    parentId: parent,
    datasetHash,
    recipeName: recipe,
    seed,
    gpuHours,
  };
  const { job } = await client.query<{ job: { id: string } }>(REGISTER, { experimentId, input });
  try {
    await followLaunch(client, job.id);
  } catch (error) {
    // Refused files should not leave the experiment with a failed job.
    await client.send("mutation ($id: ID!) { discardJob(id: $id) }", job);
    throw error;
  }
  return (await adaptersOf(client, experimentId)).filter((adapter) => adapter.job.id === job.id);
}

const list = connectable(new Command("list"))
  .description("list an experiment's adapters")
  .argument("<experiment-id>")
  .action(async (experimentId: string, options: ConnectOptions) => {
    printAdapters(options, await withServer(options, (client) => adaptersOf(client, experimentId)));
  });

const download = connectable(new Command("download"))
  .description("save an adapter: a PEFT folder as a .tar, or a compact network as .onnx")
  .argument("<adapter-id>")
  .argument("<file>")
  .action(async (id: string, file: string, options: ConnectOptions) => {
    await withServer(options, async (client) => {
      const { downloadUrl } = await client.read<{ downloadUrl: string | null }>("adapter", id, "downloadUrl");
      if (!downloadUrl) throw new InputError("Only a lead can download an adapter.");
      await saveDownload(client, downloadUrl, file);
    });
    print(options.json, { file }, () => `Wrote ${file}.`);
  });

const registering = connectable(new Command("register"))
  .description("add PEFT adapters that were trained elsewhere to an experiment")
  .argument("<experiment-id>")
  .argument("<paths...>", "folders or archives, with each adapter's folder named after its student or `pooled`")
  .option("--name <name>", "what to call the job")
  .option("--owner <name>", "for a lone adapter: `pooled`, or its student")
  .option("--base-model <name>", "in place of the one that the adapters name")
  .option("--parent <adapter-id>", "state the pooled adapter that they were continued from")
  .option("--dataset-hash <hash>", "state the content hash of the dataset that they were trained on")
  .option("--recipe <name>", "state their recipe")
  .option("--seed <n>", "state their seed", wholeNumber(0))
  .option("--gpu-hours <hours>", "state what they took together", positiveAmount)
  .action(async (experimentId: string, paths: string[], options: RegisterOptions) => {
    const work = (client: Client): Promise<Adapter[]> => register(client, experimentId, paths, options);
    printAdapters(options, await withServer(options, work, { runsJobs: true }));
  });

const evaluating = connectable(new Command("evaluate"))
  .description("have the PEFT adapters that a job stored answer the test records")
  .argument("<job-id>")
  .argument("<name>", "what to call the simulator")
  .addOption(configOption())
  .option("--pooled", "the pooled adapter for everyone, in place of each student's")
  .action(async (jobId: string, name: string, options: ConnectOptions & PlacementOptions & { pooled?: boolean }) => {
    const input = { name, kind: options.pooled ? "POOLED" : "STUDENT", placement: placementOf(options) };
    async function work(client: Client): Promise<Run> {
      const { run } = await client.query<{ run: { id: string; job: { id: string } } }>(EVALUATE, { jobId, input });
      await followLaunch(client, run.job.id);
      return client.read("evaluationRun", run.id, RUN);
    }
    const run = await withServer(options, work, { runsJobs: true });
    const scores = [name, withInterval(run.metrics.fidelity), withInterval(run.metrics.responsiveness)];
    print(options.json, run, () =>
      [table(["Simulator", "Fidelity", "Responsiveness"], [scores]), run.caveat].filter(Boolean).join("\n"),
    );
  });

for (const option of placementOptions()) evaluating.addOption(option);

export const adaptersCommand = new Command("adapters")
  .description("list, download, register and evaluate adapters")
  .addCommand(list)
  .addCommand(download)
  .addCommand(registering)
  .addCommand(evaluating);
