import { basename, dirname, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { Command, Option } from "commander";
import { ExperimentFile, fileTooLong, MAX_FILE_BYTES, onDataset } from "../../../core/experiments/experiment-file.ts";
import { SWEEP_METRIC_NAMES, type SweepMetric } from "../../../core/experiments/sweep-results.ts";
import { InputError, quote } from "../../../core/input-error.ts";
import { readText } from "../../../formats/text.ts";
import { readTemplates, type Template } from "../../../server/sweeps/templates.ts";
import type { Client } from "../client.ts";
import { COMPARISON_FIELDS, type Comparison, comparisonDocument, comparisonText } from "../comparison-report.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { followGroup } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { print, table } from "../output.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";
import { readSweep, sweepText } from "../sweep-report.ts";

interface ResultOptions extends ConnectOptions {
  metric: SweepMetric[];
}

interface LaunchOptions extends ResultOptions, PlacementOptions {
  template?: string;
  dataset?: string;
  set?: string[];
}

const LAUNCHED = "{ experiment { id } sweep { id } }";
const CLONE = `mutation ($id: ID!, $changes: [String!], $placement: PlacementInput) {
  launched: cloneExperiment(id: $id, changes: $changes, placement: $placement) ${LAUNCHED}
}`;
const LAUNCH = `mutation ($input: ExperimentFileInput!) { launched: launchExperimentFile(input: $input) ${LAUNCHED} }`;

type Either<Fields> = Record<"experiment" | "sweep", Fields | null>;

/** Reads fields that an experiment and a sweep both have. */
async function read<Fields>(client: Client, id: string, fields: string): Promise<Fields & { isSweep: boolean }> {
  const query = `query ($id: ID!) { experiment(id: $id) { ${fields} } sweep(id: $id) { ${fields} } }`;
  const { experiment, sweep } = await client.query<Either<Fields>>(query, { id });
  const either = experiment ?? sweep;
  if (!either) throw new InputError("There is no such experiment or sweep.");
  return { ...either, isSweep: sweep !== null };
}

async function printResults(client: Client, id: string, { json, metric }: ResultOptions): Promise<void> {
  const { isSweep, dataset } = await read<{ dataset: { id: string } }>(client, id, "dataset { id }");
  if (isSweep) {
    const report = await readSweep(client, id);
    return print(json, report, () => sweepText(report, metric));
  }
  const { comparison } = await client.read<{ comparison: Comparison }>(
    "experiment",
    id,
    `comparison { ${COMPARISON_FIELDS} }`,
  );
  print(json, { experimentId: id, datasetId: dataset.id, ...comparisonDocument(comparison) }, () =>
    comparison.systems.length > 0 ? comparisonText(comparison) : "No simulator has been evaluated.",
  );
}

async function launch(client: Client, mutation: string, variables: object, options: ResultOptions): Promise<void> {
  const { launched } = await client.query<{ launched: Either<{ id: string }> }>(mutation, variables);
  const id = (launched.sweep ?? launched.experiment)?.id ?? "";
  const kind = launched.sweep ? "sweep" : "experiment";
  console.error(`Launched the ${kind} ${id}.`);
  await followGroup(client, kind, id);
  await printResults(client, id, options);
}

const changesOf = ({ dataset, set = [] }: LaunchOptions): string[] => (dataset ? [onDataset(dataset), ...set] : set);

async function templateNamed(name: string): Promise<Template> {
  const templates = await readTemplates();
  const template = templates.find((each) => each.name === name);
  if (template) return template;
  throw new InputError(
    `There is no template ${quote(name)}. There are: ${templates.map((each) => each.name).join(", ")}.`,
  );
}

async function readYaml(path: string): Promise<string> {
  const [{ bytes, open }] = await localFiles([path]);
  if (bytes === undefined) throw new InputError(`${path}: this is a folder.`);
  if (bytes > MAX_FILE_BYTES) throw fileTooLong(path);
  return text(readText({ name: path, extension: ".yaml", bytes: open() }));
}

async function run(path: string | undefined, options: LaunchOptions, command: Command): Promise<void> {
  const { template = "" } = options;
  if (Boolean(path) === Boolean(template)) command.error("error: give either a file or --template");
  const yaml = path ? await readYaml(path) : (await templateNamed(template)).yaml;
  const fileName = path ? basename(path) : `${template}.yaml`;
  const changes = changesOf(options);
  const file = new ExperimentFile(yaml, fileName, changes);
  const paths = (file.description.data?.files ?? []).map((each) => resolve(dirname(path ?? "."), each));
  const files = await localFiles(paths).catch(({ message }) =>
    Promise.reject(file.faultAt(["data", "files"], message)),
  );
  const work = async (client: Client): Promise<void> => {
    const uploadIds = await client.uploadAll(files);
    const input = { text: yaml, fileName, uploadIds, changes, placement: placementOf(options) };
    await launch(client, LAUNCH, { input }, options);
  };
  await withServer(options, work, { runsJobs: true, makesLab: true });
}

function printingResults(command: Command): Command {
  return connectable(command).addOption(
    new Option("--metric <names...>", "the metrics in a sweep's tables; JSON has them all")
      .choices(SWEEP_METRIC_NAMES)
      .default(["fidelity", "responsiveness"]),
  );
}

function launching(command: Command): Command {
  printingResults(command)
    .option("--dataset <id|hash|name>", "run on this dataset, whatever the file says")
    .option(
      "--set <key=value>",
      "change the file, as in settings.guidedShare=0.3 (repeatable)",
      (change, changes: string[] = []) => [...changes, change],
    );
  for (const option of [configOption(), ...placementOptions()]) command.addOption(option);
  return command;
}

export const experimentCommand = new Command("experiment").description("experiments and sweeps as YAML files");

launching(experimentCommand.command("run"))
  .description("launch an experiment file or a template, and print the results")
  .argument("[file]", "YAML; the data files that it names are relative to it")
  .option("--template <name>", "one of `experiment templates`")
  .action(run);

launching(experimentCommand.command("clone"))
  .description("launch an experiment or a sweep again with changes, and print the results")
  .argument("<id>")
  .action((id: string, options: LaunchOptions) => {
    const variables = { id, changes: changesOf(options), placement: placementOf(options) };
    return withServer(options, (client) => launch(client, CLONE, variables, options), { runsJobs: true });
  });

printingResults(experimentCommand.command("results"))
  .description("print an experiment's or a sweep's results so far")
  .argument("<id>")
  .action((id: string, options: ResultOptions) => withServer(options, (client) => printResults(client, id, options)));

connectable(experimentCommand.command("yaml"))
  .description("print the file that launches an experiment or a sweep again")
  .argument("<id>")
  .action(async (id: string, options: ConnectOptions) => {
    const { yaml } = await withServer(options, (client) => read<{ yaml: string }>(client, id, "yaml"));
    print(options.json, { yaml }, () => yaml.trimEnd());
  });

experimentCommand
  .command("templates")
  .description("list the templates, or print one")
  .argument("[name]")
  .option("--json", "print one JSON document")
  .action(async (name: string | undefined, { json }: { json?: boolean }) => {
    const template = name && (await templateNamed(name));
    if (template) return print(json, template, () => template.yaml.trimEnd());
    const templates = await readTemplates();
    const rows = templates.map((each) => [each.name, each.question]);
    print(json, { templates }, () => table(["Template", "Question"], rows));
  });
