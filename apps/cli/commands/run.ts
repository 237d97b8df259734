import { Command, Option } from "commander";
import { InputError } from "../../../core/input-error.ts";
import { PROTOCOL_NAMES } from "../../../core/protocols.ts";
import { type RecipeFamily, trainsTutors } from "../../../core/recipes.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { Client } from "../client.ts";
import { COMPARISON_FIELDS, type Comparison, comparisonDocument, comparisonText } from "../comparison-report.ts";
import { type ConnectOptions, configOption, connectable, withServer } from "../connect.ts";
import { type DatasetOptions, queueImport, takingFiles } from "../dataset-options.ts";
import { followGroup } from "../follow-jobs.ts";
import { localFiles } from "../local-files.ts";
import { print } from "../output.ts";
import { positiveAmount } from "../parsers.ts";
import { type PlacementOptions, placementOf, placementOptions } from "../placement-options.ts";
import { addPrompted, type PromptedOptions, requireEndpoints, usagesOf, usageText } from "../prompted.ts";
import { queueTutors, readTraining } from "../train-tutors.ts";
import { trainingDocument, trainingText } from "../tutor-report.ts";

interface RunOptions extends ConnectOptions, DatasetOptions, PromptedOptions, PlacementOptions {
  recipe?: string;
  protocol?: string;
  prior?: string[];
  tutors?: boolean;
  tutorRecipe?: string;
}

/** Before the upload, so that a slip of the finger costs nothing and leaves nothing behind. */
async function requireRecipe(client: Client, recipe: string, forTutors: boolean): Promise<void> {
  const { recipes } = await client.query<{ recipes: { nodes: { name: string; family: RecipeFamily }[] } }>(
    "{ recipes(first: 1000) { nodes { name family } } }",
  );
  const fitting = recipes.nodes.filter(({ family }) => trainsTutors(family) === forTutors);
  const names = [...new Set(fitting.map(({ name }) => name))];
  if (names.includes(recipe)) return;
  throw new InputError(`There is no ${forTutors ? "tutor " : ""}recipe "${recipe}". There are: ${names.join(", ")}.`);
}

async function addPriors(client: Client, files: SourceFile[]): Promise<string[]> {
  const ids: string[] = [];
  for (const file of files) {
    const { createPrior } = await client.query<{ createPrior: { id: string } }>(
      "mutation ($input: CreatePriorInput!) { createPrior(input: $input) { id } }",
      { input: { uploadId: await client.upload(file) } },
    );
    ids.push(createPrior.id);
  }
  return [...new Set(ids)];
}

async function run(client: Client, files: SourceFile[], priors: SourceFile[], options: RunOptions): Promise<void> {
  const { name, recipe, protocol, seed, tutorRecipe, spendingCap } = options;
  if (recipe) await requireRecipe(client, recipe, false);
  if (tutorRecipe) await requireRecipe(client, tutorRecipe, true);
  await requireEndpoints(client, options);
  const priorIds = await addPriors(client, priors);
  const datasetId = await queueImport(client, files, options);
  const placement = placementOf(options);
  const { launchExperiment } = await client.query<{ launchExperiment: { id: string } }>(
    "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }",
    { input: { datasetId, name, recipe, protocol, seed, priorIds, placement } },
  );
  const { id } = launchExperiment;
  const tutoring = { experimentId: id, recipe: tutorRecipe, endpoint: options.endpoint?.[0], spendingCap, placement };
  const trainingId = options.tutors
    ? await queueTutors(client, tutoring).catch((error) =>
        client.cancel("experiment", id).then(() => Promise.reject(error)),
      )
    : undefined;
  await followGroup(client, "experiment", id);
  if (options.endpoint) {
    await addPrompted(client, id, options);
    await followGroup(client, "experiment", id);
  }
  const usage = await usagesOf(client, id);
  const { comparison } = await client.read<{ comparison: Comparison }>(
    "experiment",
    id,
    `comparison { ${COMPARISON_FIELDS} }`,
  );
  const training = trainingId && (await readTraining(client, trainingId));
  const simulators = comparisonDocument(comparison);
  const { systems = [], tutors } = training ? trainingDocument(training) : {};
  const document = { experimentId: id, datasetId, ...simulators, systems: [...simulators.systems, ...systems] };
  print(options.json, { ...document, tutors, usage }, () =>
    [comparisonText(comparison), ...(training ? ["", trainingText(training)] : []), ...usage.map(usageText)].join("\n"),
  );
}

export const runCommand = connectable(takingFiles(new Command("run")))
  .description("import, train, evaluate and print the comparison")
  .option("--recipe <name>", "the training settings (default: compact; lora trains a language model)")
  .addOption(new Option("--protocol <name>", "how answers are scored").choices(PROTOCOL_NAMES))
  .option(
    "--prior <file>",
    "a Leela-format network such as maia-1500.onnx, as a baseline and an input (chess only; repeatable)",
    (path, paths: string[] = []) => [...paths, path],
  )
  .option(
    "--endpoint <name>",
    "also have this language model play each student (repeatable)",
    (name, names: string[] = []) => [...new Set([...names, name])],
  )
  .option("--spending-cap <amount>", "the most that each endpoint may cost", positiveAmount)
  .option("--controls", "ask the endpoints for the two guidance controls too")
  .option("--tutors", "also train the tutor conditions, tutor-gpt against the first --endpoint (chess only)")
  .addOption(new Option("--tutor-recipe <name>", "their settings (default: tutor-compact)").implies({ tutors: true }))
  .addOption(configOption())
  .action(async (paths: string[], options: RunOptions) => {
    const [files, priors] = [await localFiles(paths), await localFiles(options.prior ?? [])];
    await withServer(options, (client) => run(client, files, priors, options), { runsJobs: true, makesLab: true });
  });
for (const option of placementOptions()) runCommand.addOption(option);
