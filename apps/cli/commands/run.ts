import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { PROTOCOL_NAMES } from "../../../core/protocols.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { COMPARISON_FIELDS, type Comparison, comparisonDocument, comparisonText } from "../comparison-report.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, queueImport, takingFiles } from "../dataset-options.ts";
import { followJobs, JOB_FIELDS, type JobState } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { print } from "../output.ts";
import { positiveAmount } from "../parsers.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";
import { addPrompted, type PromptedOptions, requireEndpoints, usagesOf, usageText } from "../prompted.ts";

interface RunOptions extends ConnectOptions, DatasetOptions, PromptedOptions, PlacementOptions {
  recipe?: string;
  protocol?: string;
}

/** Before the upload, so that a slip of the finger costs nothing and leaves nothing behind. */
async function requireRecipe(client: Client, recipe: string): Promise<void> {
  const { recipes } = await client.query<{ recipes: { nodes: { name: string }[] } }>(
    "{ recipes(first: 1000) { nodes { name } } }",
  );
  const names = [...new Set(recipes.nodes.map(({ name }) => name))];
  if (!names.includes(recipe)) throw new InputError(`There is no recipe "${recipe}". There are: ${names.join(", ")}.`);
}

async function run(client: Client, files: SourceFile[], options: RunOptions): Promise<void> {
  const { name, recipe, protocol, seed } = options;
  if (recipe) await requireRecipe(client, recipe);
  await requireEndpoints(client, options);
  const datasetId = await queueImport(client, files, options);
  const { launchExperiment } = await client.query<{ launchExperiment: { id: string } }>(
    "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }",
    { input: { datasetId, name, recipe, protocol, seed, placement: placementOf(options) } },
  );
  const { id } = launchExperiment;
  const read = async <Fields>(fields: string): Promise<Fields> => {
    const { experiment } = await client.query<{ experiment: Fields | null }>(
      `query ($id: ID!) { experiment(id: $id) { ${fields} } }`,
      { id },
    );
    if (!experiment) throw new InputError("The experiment has been deleted.");
    return experiment;
  };
  const follow = (): Promise<void> =>
    followJobs(
      () => read<{ progress: number; jobs: JobState[] }>(`progress jobs { ${JOB_FIELDS} }`),
      () => client.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id }),
    );
  await follow();
  if (options.endpoint) {
    await addPrompted(client, id, options);
    await follow();
  }
  const usage = await usagesOf(client, id);
  const { comparison } = await read<{ comparison: Comparison }>(`comparison { ${COMPARISON_FIELDS} }`);
  print(options.json, { experimentId: id, datasetId, ...comparisonDocument(comparison), usage }, () =>
    [comparisonText(comparison), ...usage.map(usageText)].join("\n"),
  );
}

export const runCommand = connectable(takingFiles(new Command("run")))
  .description("import, train, evaluate and print the comparison")
  .option("--recipe <name>", "the training settings (default: compact; lora trains a language model)")
  .addOption(new Option("--protocol <name>", "how answers are scored").choices(PROTOCOL_NAMES))
  .option(
    "--endpoint <name>",
    "also have this language model play each student (repeatable)",
    (name, names: string[] = []) => [...new Set([...names, name])],
  )
  .option("--spending-cap <amount>", "the most that each endpoint may cost", positiveAmount)
  .option("--controls", "ask the endpoints for the two guidance controls too")
  .addOption(configOption())
  .action(async (paths: string[], options: RunOptions) => {
    const files = await localFiles(paths);
    await withServer(options, (client) => run(client, files, options), { runsJobs: true });
  });
for (const option of placementOptions()) runCommand.addOption(option);
