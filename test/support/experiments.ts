import { setTimeout } from "node:timers/promises";
import { syntheticPgn } from "../../seeds/demo-cohort.ts";
import type { Api, Json } from "./api.ts";

const LAUNCH = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";

let games: string | undefined;

export function smallPgn(): string {
  games ??= syntheticPgn({ seed: 1, students: 3, gamesPerStudent: 8, poolGames: 12 });
  return games;
}

/** "tiny" is over in a moment; "endless" gives a test time to interfere. */
export async function createTestRecipes(api: Api): Promise<void> {
  const create = "mutation ($input: CreateRecipeInput!) { createRecipe(input: $input) { id } }";
  const recipes = {
    tiny: { pooledMaxExamples: 100, adapterMaxExamples: 64 },
    endless: { pooledEpochs: 100, pooledMaxExamples: 100_000_000, pooledBatchSize: 1, hiddenWidth: 256 },
  };
  for (const [name, settings] of Object.entries(recipes)) {
    await api.query(create, { input: { name, basedOn: "compact-quick", settings } });
  }
}

export async function importText(api: Api, name: string, text: string, options: object = {}): Promise<string> {
  const input = { uploadIds: [await api.upload(name, text)], ...options };
  const mutation = "mutation ($input: ImportDatasetInput!) { importDataset(input: $input) { id } }";
  return (await api.query(mutation, { input })).importDataset.id;
}

export async function launch(api: Api, datasetId: string, recipe: string, name?: string): Promise<string> {
  return (await api.query(LAUNCH, { input: { datasetId, recipe, name } })).launchExperiment.id;
}

/** An experiment with no simulator yet, which costs no job. */
export async function launchUntrained(api: Api, datasetId: string, name?: string): Promise<string> {
  return (await api.query(LAUNCH, { input: { datasetId, train: false, name } })).launchExperiment.id;
}

export async function readOne(api: Api, kind: string, id: string, fields: string): Promise<Json> {
  return (await api.query(`query ($id: ID!) { found: ${kind}(id: $id) { ${fields} } }`, { id })).found;
}

export const readExperiment = (api: Api, id: string, fields: string): Promise<Json> =>
  readOne(api, "experiment", id, fields);

/** The experiment's jobs by name. */
export async function jobsOf(api: Api, id: string): Promise<Record<string, Json>> {
  const { jobs } = await readExperiment(api, id, "jobs { id name status attempt progress phase stopCause error }");
  return Object.fromEntries(jobs.map((job: Json) => [job.name, job]));
}

/** Resolves to the status at which a job, a dataset or an experiment comes to rest. */
export async function ended(api: Api, kind: string, id: string): Promise<string> {
  for (;;) {
    const { status } = await readOne(api, kind, id, "status");
    if (status !== "QUEUED" && status !== "RUNNING") return status;
    await setTimeout(250);
  }
}

export const settled = (api: Api, experimentId: string): Promise<string> => ended(api, "experiment", experimentId);
