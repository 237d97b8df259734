import { Command, Option } from "commander";
import type { RunSummary } from "../../../core/comparison/run-summary.ts";
import { SIMULATOR_INPUTS } from "../../../core/domains/domain.ts";
import { InputError } from "../../../core/input-error.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { withInterval } from "../comparison-report.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { followJob, type JobState } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { print, table } from "../output.ts";

interface SubmitOptions extends ConnectOptions {
  name?: string;
  inputs?: string[];
}

interface Run {
  id: string;
  name: string;
  protocol: string;
  caveat: string | null;
  simulator: { id: string; description: string };
  metrics: RunSummary;
}

const RUN = `id name protocol provenance caveat simulator { id description }
  metrics { fidelity { mean low high n } responsiveness { mean low high n } answers missingAnswers }`;

const IMPORT_RESULTS = `mutation ($experimentId: ID!, $uploadId: ID!, $name: String) {
  run: importResults(experimentId: $experimentId, uploadId: $uploadId, name: $name) { ${RUN} }
}`;

const SUBMIT = `mutation ($experimentId: ID!, $name: String!, $uploadIds: [ID!], $inputs: [String!]) {
  run: submitPredictions(experimentId: $experimentId, name: $name, uploadIds: $uploadIds, inputs: $inputs) { ${RUN} }
}`;

async function importResults(
  client: Client,
  experimentId: string,
  file: SourceFile,
  { name }: SubmitOptions,
): Promise<Run> {
  return (await client.query<{ run: Run }>(IMPORT_RESULTS, { experimentId, name, uploadId: await client.upload(file) }))
    .run;
}

async function submitAnswers(
  client: Client,
  experimentId: string,
  files: SourceFile[],
  { name = "submitted", inputs }: SubmitOptions,
): Promise<Run> {
  const uploadIds = await client.uploadAll(files);
  const { id, simulator } = (await client.query<{ run: Run }>(SUBMIT, { experimentId, name, uploadIds, inputs })).run;
  const { job } = await client.read<{ job: { id: string } }>("evaluationRun", id, "job { id }");
  try {
    await followJob(client, job.id);
  } catch (error) {
    // A refused file should not leave the experiment with a failed job.
    if ((await client.read<JobState>("job", job.id, "status")).status === "FAILED")
      await client.query("mutation ($id: ID!) { removeSimulator(id: $id) }", { id: simulator.id });
    throw error;
  }
  return client.read("evaluationRun", id, RUN);
}

function describeRun({ name, protocol, caveat, simulator, metrics }: Run): string {
  const scores = table(
    ["Simulator", "Protocol", "Fidelity", "Responsiveness"],
    [[name, protocol, withInterval(metrics.fidelity), withInterval(metrics.responsiveness)]],
  );
  return [simulator.description, scores, ...(caveat ? [caveat] : [])].join("\n");
}

export const submitCommand = connectable(new Command("submit"))
  .description("add a model that ran elsewhere to an experiment, by its answers or its scores")
  .argument("<experiment-id>")
  .argument("<files...>", "tables of predictions, the authors' --raw-dir, or one of their results files")
  .option("--name <name>", "what to call the model")
  .addOption(
    new Option("--inputs <inputs...>", "what the model was shown besides the problem").choices(SIMULATOR_INPUTS),
  )
  .action(async (experimentId: string, paths: string[], options: SubmitOptions) => {
    const files = await localFiles(paths);
    const { holdsResults } = await import("../../../formats/authors/results.ts");
    const results = files[(await Promise.all(files.map(holdsResults))).indexOf(true)];
    if (results && files.length > 1) throw new InputError(`${results.name} holds scores, and is submitted by itself.`);
    const run = await withServer(
      options,
      (client) =>
        results
          ? importResults(client, experimentId, results, options)
          : submitAnswers(client, experimentId, files, options),
      { runsJobs: !results },
    );
    print(options.json, run, () => describeRun(run));
  });
