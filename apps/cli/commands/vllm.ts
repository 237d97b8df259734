import { Command, Option } from "commander";
import { vllmConfiguration } from "../../../core/endpoints/served.ts";
import { InputError } from "../../../core/input-error.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { saveDownload } from "../download.ts";
import { followLaunch } from "../follow-launch.ts";
import { print } from "../output.ts";
import { positiveAmount } from "../parsers.ts";
import { printComparison } from "../serving.ts";

type ExportOptions = ConnectOptions & { adapters?: string };
type EvaluateOptions = ExportOptions & { name?: string; controls: boolean; spendingCap?: number };

interface AdapterSet {
  jobId: string;
  name: string;
  baseModel: string;
  path: string;
}

async function exportAdapters(
  client: Client,
  experimentId: string,
  file: string,
  options: ExportOptions,
): Promise<void> {
  const fields = "adapterSets { jobId name baseModel path }";
  const { adapterSets } = await client.read<{ adapterSets: AdapterSet[] }>("experiment", experimentId, fields);
  if (adapterSets.length === 0) throw new InputError("This experiment has no students' adapters of a language model.");
  const chosen = adapterSets.filter(({ jobId }) => jobId === (options.adapters ?? jobId));
  if (chosen.length !== 1) {
    const known = adapterSets.map(({ jobId, name }) => `${jobId} (${name})`).join(", ");
    throw new InputError(`Give --adapters one of these jobs: ${known}.`);
  }
  const [{ baseModel, path }] = chosen;
  await saveDownload(client, path, file);
  const configuration = vllmConfiguration(baseModel);
  print(
    options.json,
    { file, configuration },
    () =>
      `Wrote ${file}. Unpack it where vLLM is installed, run adapters/serve.sh, and put this in lab.yaml:\n\n${configuration}`,
  );
}

async function evaluate(
  client: Client,
  experimentId: string,
  endpoint: string,
  options: EvaluateOptions,
): Promise<void> {
  const { adapters: adaptersJobId, name, controls, spendingCap } = options;
  const { run } = await client.query<{ run: { job: { id: string } } }>(
    `mutation ($experimentId: ID!, $input: AddPromptedSimulatorInput!) {
      run: addPromptedSimulator(experimentId: $experimentId, input: $input) { job { id } }
    }`,
    { experimentId, input: { endpoint, adaptersJobId, name, controls, spendingCap } },
  );
  await followLaunch(client, run.job.id);
  await printComparison(client, experimentId, options.json);
}

const adaptersOption = (): Option =>
  new Option("--adapters <job-id>", "the job that made them, if the experiment has several sets");

export const vllmCommand = new Command("vllm")
  .description("serve an experiment's adapters with vLLM")
  .addCommand(
    connectable(new Command("export"))
      .description("save every student's adapter, with a script that starts vLLM on them")
      .argument("<experiment-id>")
      .argument("<file>", "a .tar")
      .addOption(adaptersOption())
      .action((experimentId: string, file: string, options: ExportOptions) =>
        withServer(options, (client) => exportAdapters(client, experimentId, file, options)),
      ),
  )
  .addCommand(
    connectable(new Command("evaluate"))
      .description("have an endpoint answer as each student, and print the comparison")
      .argument("<experiment-id>")
      .argument("<endpoint>", "its name in lab.yaml")
      .addOption(adaptersOption())
      .option("--name <name>", "what to call the simulator (default: the endpoint's name)")
      .option("--no-controls", "leave out the two guidance controls")
      .option("--spending-cap <amount>", "the most that it may cost, if it has prices", positiveAmount)
      .addOption(configOption())
      .action((experimentId: string, endpoint: string, options: EvaluateOptions) =>
        withServer(options, (client) => evaluate(client, experimentId, endpoint, options), { runsJobs: true }),
      ),
  );
