import { DOMAINS } from "../../core/records.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { representatives } from "./comparison-service.ts";

@ObjectType("One simulator across the experiments of an overview.")
class OverviewRow {
  @Field(() => String, "The simulator's name.")
  simulator!: string;

  @Field(() => [EvaluationRun], "Its run in each experiment, in their order. Null where it has none that succeeded.", {
    nullable: "items",
  })
  runs!: (EvaluationRun | null)[];
}

@ObjectType("The paper's main table for your own experiments: every simulator, in every domain.")
export class Overview {
  @Field(() => [Experiment], "The columns.")
  experiments!: Experiment[];

  @Field(() => [OverviewRow], "One per name of a simulator.")
  rows!: OverviewRow[];
}

/** For each domain, the latest experiment that has results, a real one before a synthetic one, and sweeps' last. */
async function latestByDomain({ lab }: Context): Promise<Experiment[]> {
  const latest = DOMAINS.map((domain) =>
    lab.db
      .createQueryBuilder(Experiment, "item")
      .innerJoin(Dataset, "dataset", "dataset.id = item.datasetId AND dataset.domain = :domain", { domain })
      .where(`EXISTS (SELECT 1 FROM evaluation_runs WHERE "experimentId" = item.id AND metrics IS NOT NULL)`)
      .orderBy("dataset.provenance = 'SYNTHETIC'")
      .addOrderBy("item.sweepId IS NOT NULL")
      .addOrderBy("item.serial", "DESC")
      .limit(1)
      .getOne(),
  );
  return (await Promise.all(latest)).filter((experiment) => experiment !== null);
}

export async function overviewOf(context: Context, ids: string[] | undefined): Promise<Overview> {
  const { loaders } = context;
  const experiments = ids
    ? await Promise.all(ids.map(async (id) => found(await loaders.byId(Experiment, id), "experiment")))
    : await latestByDomain(context);
  const columns = await Promise.all(
    experiments.map(async ({ id, protocol }) => {
      const runs = await loaders.allBy(EvaluationRun, "experimentId", id);
      return representatives(
        runs.filter(({ status }) => status === "SUCCEEDED"),
        protocol,
      );
    }),
  );
  const names = new Set(columns.flat().map(({ name }) => name));
  const rows = [...names].map((simulator) => ({
    simulator,
    runs: columns.map((runs) => runs.find(({ name }) => name === simulator) ?? null),
  }));
  return { experiments, rows };
}
