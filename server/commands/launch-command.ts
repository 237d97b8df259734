import type { EntityManager } from "typeorm";
import { z } from "zod";
import { type Declaration, type Stage, takesSeed } from "../../core/commands/declaration.ts";
import { fillParameters } from "../../core/commands/parameters.ts";
import type { ModelRecipe } from "../../core/language-models/recipe.ts";
import { checkTrainable } from "../../formats/authors/write-config.ts";
import { Adapter } from "../adapters/adapter.ts";
import type { Configuration } from "../configuration.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { type PlacementInput, placementFor } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { recipeNamed } from "../recipes/recipe-service.ts";
import { Simulator } from "../simulators/simulator.ts";
import { planEvaluation } from "../simulators/simulator-service.ts";
import { adapterSource, warningFor } from "./adapter-sources.ts";
import { CommandRun } from "./command-run.ts";

const DEFAULT_RECIPE = "paper";

const launchSchema = z.object({
  command: z.string(),
  name: nameSchema.optional(),
  parameters: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).default({}),
  recipe: z.string().optional(),
  adaptersFrom: z.uuid().optional(),
});

export function declarationOf({ commands }: Configuration, name: string): Declaration {
  const declaration = commands.find((command) => command.name === name);
  if (declaration) return declaration;
  const known = commands.map((command) => command.name).join(", ") || "none";
  throw new Refusal("NOT_FOUND", `The operator has declared no command "${name}". There are: ${known}.`, "command");
}

/** What a command's own scores are called, beside the simulator whose answers are scored here. */
export const reportedName = (name: string): string => `${name} (reported)`;

/** Unless one is named: that of the command whose adapters it continues, or else the paper's. */
async function recipeFor(
  db: EntityManager,
  { datasetId }: Experiment,
  name: string | undefined,
  source: Job | undefined,
): Promise<{ recipeName: string; settings: ModelRecipe }> {
  const earlier = source && (await db.findOneBy(CommandRun, { jobId: source.id }));
  if (!name && earlier?.recipeName && earlier.settings)
    return { recipeName: earlier.recipeName, settings: earlier.settings };
  const { domain } = await db.findOneByOrFail(Dataset, { id: datasetId });
  const recipe = await recipeNamed(db, domain, name ?? DEFAULT_RECIPE, "recipe");
  if (recipe.family !== "LANGUAGE_MODEL")
    throw new Refusal("BAD_USER_INPUT", `"${recipe.name}" is not a language-model recipe.`, "recipe");
  const settings = recipe.settings as ModelRecipe;
  const continued = source && (await db.findOneBy(Adapter, { jobId: source.id }));
  const continuedModel = continued?.baseModel ?? earlier?.settings?.baseModel ?? settings.baseModel;
  if (continuedModel !== settings.baseModel) {
    const message = `"${recipe.name}" trains ${settings.baseModel}, but the adapter to continue is for ${continuedModel}.`;
    throw new Refusal("BAD_USER_INPUT", message, "recipe");
  }
  return { recipeName: recipe.name, settings };
}

/** The simulator has no files until the command has written them. */
async function planScoring(graph: JobGraph, experiment: Experiment, job: Job, run: CommandRun): Promise<void> {
  const warning = await warningFor(graph.db, run.adaptersJobId);
  const description = [`Answers from the command ${run.command}, scored here.`, warning].filter(Boolean).join(" ");
  const { id, simulatorId } = await planEvaluation(
    graph,
    experiment,
    { name: job.name, description, family: "EXTERNAL", inputs: null, spec: { kind: "submitted", files: [] } },
    job,
    { provenance: "IMPORTED" },
  );
  await graph.db.update(EvaluationRun, id, { warning });
  await graph.db.update(CommandRun, run.id, { simulatorId });
}

export async function launchCommand(
  lab: Lab,
  experimentId: string,
  { placement: request, ...input }: { placement?: PlacementInput | null },
): Promise<Job> {
  const { command, name = command, recipe, adaptersFrom, ...given } = validated(launchSchema, input);
  const declaration = declarationOf(lab.configuration, command);
  const { inputs, outputs, gpus } = declaration;
  if (recipe && !inputs.config) throw new Refusal("BAD_USER_INPUT", `${command} takes no recipe.`, "recipe");
  if (adaptersFrom && !inputs.adapters)
    throw new Refusal("BAD_USER_INPUT", `${command} takes no adapters.`, "adaptersFrom");
  const parameters = fillParameters(declaration.parameters, given.parameters);
  const experiment = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");

  const { id } = await JobGraph.change(lab, experiment.datasetId, async (graph) => {
    const { db } = graph;
    const sourceOf = (stage: Stage): Promise<Job> =>
      adapterSource(db, experimentId, stage, { jobId: adaptersFrom, field: "adaptersFrom" });
    const source = inputs.adapters && (await sourceOf(inputs.adapters));
    const training = inputs.config && (await recipeFor(db, experiment, recipe, source));
    const placement = placementFor(lab, request, training ? Math.max(gpus ?? 0, training.settings.minimumGpus) : gpus);
    const stage = inputs.config === "pooled" ? "pooled" : "student";
    if (training) checkTrainable(training.settings, stage, Math.max(placement.gpus, 1));
    if (outputs.results && (await db.existsBy(Simulator, { experimentId, name: reportedName(name) })))
      throw new Refusal("CONFLICT", `This experiment has a simulator called "${reportedName(name)}".`, "name");

    const imported = await db.findOneByOrFail(Job, { datasetId: experiment.datasetId, kind: "IMPORT" });
    const job = await graph.add({ kind: "COMMAND", name, experimentId, ...placement }, [source ?? imported]);
    const launch = { jobId: job.id, command, parameters, inputs, outputs, adaptersJobId: source?.id ?? null };
    const seed = takesSeed(declaration) ? experiment.seed : null;
    const run = await db.save(db.create(CommandRun, { ...launch, ...training, seed }));
    if (outputs.answers) await planScoring(graph, experiment, job, run);
    return job;
  });
  return lab.db.findOneByOrFail(Job, { id });
}
