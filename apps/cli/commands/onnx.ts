import { Command } from "commander";
import { InputError } from "../../../core/input-error.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { saveDownload } from "../download.ts";
import { followLaunch } from "../follow-launch.ts";
import { print } from "../output.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";
import { printComparison } from "../serving.ts";

type ExportOptions = ConnectOptions & PlacementOptions & { baseModel?: string };
type EvaluateOptions = ConnectOptions & PlacementOptions & { name?: string };

async function exportModel(
  client: Client,
  experimentId: string,
  file: string | undefined,
  options: ExportOptions,
): Promise<void> {
  const { model } = await client.query<{ model: { id: string; baseModel: string; path: string; job: { id: string } } }>(
    `mutation ($experimentId: ID!, $baseModel: String, $placement: PlacementInput) {
      model: exportOnnx(experimentId: $experimentId, baseModel: $baseModel, placement: $placement) {
        id baseModel path job { id }
      }
    }`,
    { experimentId, baseModel: options.baseModel, placement: placementOf(options) },
  );
  const { id, baseModel, path, job } = model;
  await followLaunch(client, job.id);
  if (file) await saveDownload(client, path, file);
  print(options.json, { id, baseModel, file }, () => (file ? `Wrote ${file}.` : `Exported ${baseModel}.`));
}

async function evaluate(
  client: Client,
  experimentId: string,
  original: string,
  options: EvaluateOptions,
): Promise<void> {
  const { simulators } = await client.read<{
    simulators: { id: string; name: string; exportableModel: string | null }[];
  }>("experiment", experimentId, "simulators { id name exportableModel }");
  const models = simulators.filter(({ exportableModel }) => exportableModel);
  const simulator = models.find(({ name }) => name === original);
  if (!simulator) {
    const known = models.map(({ name }) => name).join(", ") || "none";
    throw new InputError(`This experiment has no language model "${original}". It has: ${known}.`);
  }
  const { run } = await client.query<{ run: { job: { id: string } } }>(
    `mutation ($id: ID!, $name: String, $placement: PlacementInput) {
      run: evaluateOnOnnx(simulatorId: $id, name: $name, placement: $placement) { job { id } }
    }`,
    { id: simulator.id, name: options.name, placement: placementOf(options) },
  );
  await followLaunch(client, run.job.id);
  await printComparison(client, experimentId, options.json);
}

function launching(name: string): Command {
  const options = [configOption(), ...placementOptions().filter(({ long }) => long !== "--gpus")];
  return options.reduce((command, option) => command.addOption(option), connectable(new Command(name)));
}

export const onnxCommand = new Command("onnx")
  .description("run an experiment's language model on ONNX Runtime, with no Python")
  .addCommand(
    launching("export")
      .description("turn the base model into ONNX, with an adapter's matrices as inputs")
      .argument("<experiment-id>")
      .argument("[file]", "a .tar to save its folder in")
      .option("--base-model <name>", "which one, if the experiment has several")
      .action((experimentId: string, file: string | undefined, options: ExportOptions) =>
        withServer(options, (client) => exportModel(client, experimentId, file, options), { runsJobs: true }),
      ),
  )
  .addCommand(
    launching("evaluate")
      .description("evaluate a copy of a simulator on ONNX Runtime, and print the comparison")
      .argument("<experiment-id>")
      .argument("<simulator>", "its name")
      .option("--name <name>", "what to call the copy (default: the simulator's name with -onnx)")
      .action((experimentId: string, simulator: string, options: EvaluateOptions) =>
        withServer(options, (client) => evaluate(client, experimentId, simulator, options), { runsJobs: true }),
      ),
  );
