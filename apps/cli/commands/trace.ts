import { Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import {
  TRACING_MODEL_NAMES,
  TRACING_PROTOCOLS,
  type TracingSettings,
  tracingSettingsSchema,
} from "../../../core/tracing/settings.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, queueImport, takingTables } from "../dataset-options.ts";
import { followGroup } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { print } from "../output.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";
import { TRACING_FIELDS, type TracingReport, tracingDocument, tracingText } from "../tracing-report.ts";

interface TraceOptions extends ConnectOptions, DatasetOptions, PlacementOptions, Partial<TracingSettings> {
  models?: string[];
}

const SETTINGS = tracingSettingsSchema.keyof().options;
const flagOf = (setting: string): string => `--${setting.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

function models(text: string): string[] {
  const names = text.split(",").map((name) => name.trim().toLowerCase());
  if (names.every((name) => (TRACING_MODEL_NAMES as string[]).includes(name))) return names;
  throw new InvalidArgumentError(`Choose from ${TRACING_MODEL_NAMES.join(", ")}.`);
}

function settingOption(name: keyof TracingSettings): Option {
  const schema = tracingSettingsSchema.shape[name];
  const help = `${schema.description} (default: ${schema.parse(undefined)})`;
  if (name === "protocol") return new Option("--protocol <name>", help).choices(Object.keys(TRACING_PROTOCOLS));
  return new Option(`${flagOf(name)} <n>`, help).argParser(Number);
}

async function trace(client: Client, files: SourceFile[], options: TraceOptions, settings: object): Promise<void> {
  const { name, columns, synthetic, models } = options;
  const datasetId = await queueImport(client, files, { name, columns, synthetic }, "ANSWER_LOG");
  const { launchTracing } = await client.query<{ launchTracing: { id: string } }>(
    "mutation ($input: LaunchTracingInput!) { launchTracing(input: $input) { id } }",
    { input: { datasetId, name, models, settings, placement: placementOf(options) } },
  );
  const { id } = launchTracing;
  await followGroup(client, "tracing", id);
  const report = await client.read<TracingReport>("tracing", id, TRACING_FIELDS);
  if (report.comparison.systems.length === 0) throw new InputError(report.comparison.notes[0]);
  print(options.json, { tracingId: id, datasetId, ...tracingDocument(report) }, () => tracingText(report));
}

export const traceCommand = connectable(takingTables(new Command("trace")))
  .description("cross-validate knowledge-tracing models on an answer log, and print their table")
  .argument("<files...>", "tables of who answered what, when, and whether they were right")
  .option("--models <a,b>", `the first is the reference (default: ${TRACING_MODEL_NAMES})`, models)
  .addOption(configOption())
  .action(async (paths: string[], options: TraceOptions, command: Command) => {
    const given = Object.fromEntries(SETTINGS.map((name) => [name, options[name]]));
    const { data: settings, error } = tracingSettingsSchema.safeParse(given);
    if (error) return command.error(`error: ${flagOf(String(error.issues[0].path[0]))}: ${error.issues[0].message}`);
    const files = await localFiles(paths);
    await withServer(options, (client) => trace(client, files, options, settings), { runsJobs: true, makesLab: true });
  });
for (const option of [...SETTINGS.map(settingOption), ...placementOptions()]) traceCommand.addOption(option);
