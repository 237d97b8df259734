/** An adapter has its experiment's dataset, recipe and seed only if the lab's own trainer made it. */
import { GraphQLJSONObject } from "graphql-scalars";
import type { Adapter } from "../adapters/adapter.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { CommandRun } from "./command-run.ts";
import { Registration } from "./registration.ts";

const AdapterOrigin = defineEnum("AdapterOrigin", "Who trained an adapter.", {
  TRAINED: "The lab's own training jobs.",
  COMMAND: "One of the operator's commands. The lineage is what the lab gave it.",
  REGISTERED: "Someone elsewhere. The lineage, the parent and the GPU hours are as stated, and were not checked.",
});

@ObjectType("What an adapter was trained on, and how. Whatever is null is unknown.")
export class Lineage {
  @Field(() => AdapterOrigin, "Who trained it.")
  origin!: keyof typeof AdapterOrigin;

  @Field(() => String, "The `contentHash` of the dataset.", NULLABLE)
  datasetHash?: string | null;

  @Field(() => String, "The recipe's name.", NULLABLE)
  recipeName?: string | null;

  @Field(() => GraphQLJSONObject, "The recipe's settings as they were then.", NULLABLE)
  settings?: object | null;

  @Field(() => Int, "The seed.", NULLABLE)
  seed?: number | null;
}

export async function lineageOf(loaders: Loaders, { jobId, experimentId }: Adapter): Promise<Lineage> {
  const [[registration], [run], experiment] = await Promise.all([
    loaders.allBy(Registration, "jobId", jobId),
    loaders.allBy(CommandRun, "jobId", jobId),
    loaders.byId(Experiment, experimentId),
  ]);
  if (registration) return { origin: "REGISTERED", ...registration.statement };
  const { datasetId, recipeName, settings, seed } = found(experiment, "experiment");
  const datasetHash = (await loaders.byId(Dataset, datasetId))?.contentHash;
  if (!run) return { origin: "TRAINED", datasetHash, recipeName, settings, seed };
  return {
    origin: "COMMAND",
    datasetHash: run.inputs.config || run.inputs.records.length > 0 ? datasetHash : null,
    recipeName: run.recipeName,
    settings: run.settings,
    seed: run.seed,
  };
}
