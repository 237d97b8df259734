import { Command, InvalidArgumentError } from "commander";
import { listed } from "../../../core/collections.ts";
import { InputError } from "../../../core/input-error.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { followLaunch } from "../follow-launch.ts";
import { print, table } from "../output.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";

interface Declared {
  name: string;
  description: string;
  parameters: { name: string; type: string; default: string | null }[];
}

interface LaunchOptions extends ConnectOptions, PlacementOptions {
  name?: string;
  set?: Record<string, string>;
  recipe?: string;
  adaptersFrom?: string;
  wait: boolean;
}

interface Launched {
  id: string;
  name: string;
  status: string;
  commandRun: { failedStudents: string[] };
}

const JOB = "id name status commandRun { command parameters recipeName failedStudents }";
const LAUNCH = `mutation ($experimentId: ID!, $input: LaunchCommandInput!) {
  job: launchCommand(experimentId: $experimentId, input: $input) { ${JOB} }
}`;

function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Give a name and a value, such as epochs=3.");
  return { ...earlier, [name]: value };
}

async function launch(
  client: Client,
  experimentId: string,
  command: string,
  options: LaunchOptions,
): Promise<Launched> {
  const { name, set: parameters, recipe, adaptersFrom, wait } = options;
  if (!wait && client.isTemporary) throw new InputError("--no-wait needs a server that is running.");
  const input = { command, name, parameters, recipe, adaptersFrom, placement: placementOf(options) };
  const { job } = await client.query<{ job: Launched }>(LAUNCH, { experimentId, input });
  if (!wait) return job;
  await followLaunch(client, job.id);
  return client.read("job", job.id, JOB);
}

const list = connectable(new Command("list"))
  .description("list the commands that the operator has declared")
  .addOption(configOption())
  .action(async (options: ConnectOptions) => {
    const query = "{ commands { name description parameters { name type default } } }";
    const { commands } = await withServer(options, (client) => client.query<{ commands: Declared[] }>(query));
    const rows = commands.map(({ name, description, parameters }) => [
      name,
      parameters.map((each) => `${each.name}=${each.default ?? `<${each.type.toLowerCase()}>`}`).join("\n"),
      description,
    ]);
    print(options.json, { commands }, () =>
      rows.length > 0 ? table(["Command", "Parameters", "What it does"], rows) : "lab.yaml declares no commands.",
    );
  });

const launching = connectable(new Command("launch"))
  .description("run a command on an experiment, and collect what it leaves")
  .argument("<experiment-id>")
  .argument("<command>")
  .addOption(configOption())
  .option("--name <name>", "what to call the job, and its simulator if it answers")
  .option("--set <name=value>", "fill in a parameter; may be repeated", assignment)
  .option("--recipe <name>", "the language-model recipe to write its config from")
  .option("--adapters-from <job-id>", "the job whose adapters it is given (default: the newest)")
  .option("--no-wait", "return once it is queued")
  .action(async (experimentId: string, command: string, options: LaunchOptions) => {
    const job = await withServer(options, (client) => launch(client, experimentId, command, options), {
      runsJobs: true,
    });
    const { failedStudents } = job.commandRun;
    print(options.json, job, () =>
      [
        `${job.name} (job ${job.id}): ${job.status.toLowerCase()}.`,
        ...(failedStudents.length > 0 ? [`There is no adapter for ${listed(failedStudents)}. The log says why.`] : []),
      ].join("\n"),
    );
  });

for (const option of placementOptions()) launching.addOption(option);

export const commandsCommand = new Command("commands")
  .description("list and launch the operator's commands")
  .addCommand(list, { isDefault: true })
  .addCommand(launching);
