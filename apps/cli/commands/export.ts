import { Command, InvalidArgumentError } from "commander";
import { InputError } from "../../../core/input-error.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { saveDownload } from "../download.ts";
import { print } from "../output.ts";

const EXPORTS_BY_ENDING = { ".zip": "zip", ".tar.gz": "tarGz", ".tgz": "tarGz", ".jsonl": "testRecords" };

interface Target {
  path: string;
  field: string;
}

function target(path: string): Target {
  const [, field] = Object.entries(EXPORTS_BY_ENDING).find(([ending]) => path.toLowerCase().endsWith(ending)) ?? [];
  if (!field) throw new InvalidArgumentError(`It must end in one of ${Object.keys(EXPORTS_BY_ENDING).join(", ")}.`);
  return { path, field };
}

async function exportDataset(client: Client, id: string, { path, field }: Target): Promise<void> {
  const { exports } = await client.read<{ exports: { route: string } | null }>(
    "dataset",
    id,
    `exports { route: ${field} }`,
  );
  if (!exports) throw new InputError("The dataset's import has not succeeded.");
  await saveDownload(client, exports.route, path);
}

export const exportCommand = connectable(new Command("export"))
  .description("save a dataset in the StudentSim authors' layout, or its test records for a model to answer")
  .argument("<dataset-id>")
  .argument("<file>", "a .zip or .tar.gz for the data folder, or a .jsonl for the test records", target)
  .action(async (id: string, file: Target, options: ConnectOptions) => {
    await withServer(options, (client) => exportDataset(client, id, file));
    print(options.json, { file: file.path }, () => `Wrote ${file.path}.`);
  });
