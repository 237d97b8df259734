import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { PROTOCOL_NAMES } from "../../../core/protocols.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { COMPARISON_FIELDS, type Comparison, comparisonDocument, comparisonText } from "../comparison-report.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, queueImport, takingFiles } from "../dataset-options.ts";
import { followJobs, JOB_FIELDS, type JobState } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { print } from "../output.ts";

interface RunOptions extends ConnectOptions, DatasetOptions {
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
  const datasetId = await queueImport(client, files, options);
  const { launchExperiment } = await client.query<{ launchExperiment: { id: string } }>(
    "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }",
    { input: { datasetId, name, recipe, protocol, seed } },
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
  await followJobs(
    () => read<{ progress: number; jobs: JobState[] }>(`progress jobs { ${JOB_FIELDS} }`),
    () => client.query("mutation ($id: ID!) { cancelExperiment(id: $id) { id } }", { id }),
  );
  const { comparison } = await read<{ comparison: Comparison }>(`comparison { ${COMPARISON_FIELDS} }`);
  print(options.json, { experimentId: id, datasetId, ...comparisonDocument(comparison) }, () =>
    comparisonText(comparison),
  );
}

export const runCommand = connectable(takingFiles(new Command("run")))
  .description("import, train, evaluate and print the comparison")
  .option("--recipe <name>", "the training settings (default: compact)")
  .addOption(new Option("--protocol <name>", "how answers are scored").choices(PROTOCOL_NAMES))
  .action(async (paths: string[], options: RunOptions) => {
    const files = await localFiles(paths);
    await withServer(options, (client) => run(client, files, options), { runsJobs: true });
  });
