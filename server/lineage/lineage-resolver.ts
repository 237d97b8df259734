import { ArrayContains } from "typeorm";
import { z } from "zod";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import { Ctx, Field, ID, IdArg, Int, NULLABLE, ObjectType, Query, Resolver } from "../graphql/decorators.ts";
import { labelsOf } from "../labels/label-service.ts";
import { READERS } from "../users/role.ts";
import { dataNodes } from "./data-nodes.ts";
import { experimentNodes } from "./experiment-nodes.ts";
import { LineageNode } from "./lineage-node.ts";

const MAX_EXPERIMENTS = 5;
const MAX_DATASETS = 20;
const OF_AN_EXPERIMENT = ["adapters", "evaluation_runs", "tutor_trainings", "studies"];

@ObjectType("What something was made from, and what has been made from it.")
class LineageGraph {
  @Field(() => ID, "The key of the node that was asked about.")
  focus!: string;

  @Field(() => [LineageNode], "Each after its sources.")
  nodes!: LineageNode[];

  @Field(() => Int, `From a file or a dataset, the experiments past the newest ${MAX_EXPERIMENTS} of each dataset.`)
  experimentsLeftOut!: number;
}

async function experimentOf({ lab, loaders }: Context, id: string): Promise<Experiment | null> {
  const owners = OF_AN_EXPERIMENT.map((table) => `SELECT "experimentId" FROM ${table} WHERE id = $1`);
  const [owner] = await lab.db.query<{ experimentId: string | null }[]>(owners.join(" UNION ALL "), [id]);
  return loaders.byId(Experiment, owner?.experimentId ?? id);
}

/** The dataset with this id, or those made from the file that has it. */
async function datasetsOf(context: Context, id: string): Promise<Dataset[]> {
  const dataset = await context.loaders.byId(Dataset, id);
  if (dataset) return [dataset];
  const where = { uploadIds: ArrayContains([id]) };
  return (
    forLeads(context, await context.lab.db.find(Dataset, { where, order: { serial: "ASC" }, take: MAX_DATASETS })) ?? []
  );
}

/** The focus with its ancestors and descendants. */
function relativesOf(focus: LineageNode, nodes: LineageNode[]): LineageNode[] {
  const [above, below] = [new Set([focus.key]), new Set([focus.key])];
  for (const { key, sources } of nodes.toReversed())
    if (above.has(key)) for (const source of sources) above.add(source);
  for (const { key, sources } of nodes) if (sources.some((source) => below.has(source))) below.add(key);
  const isKept = (key: string): boolean => above.has(key) || below.has(key);
  return nodes.filter(({ key }) => isKept(key)).map((node) => ({ ...node, sources: node.sources.filter(isKept) }));
}

async function lineageOf(context: Context, id: string): Promise<LineageGraph | null> {
  const own = await experimentOf(context, id);
  const graph = new Map<string, LineageNode>();
  let experimentsLeftOut = 0;
  for (const dataset of await datasetsOf(context, own?.datasetId ?? id)) {
    const data = await dataNodes(context, dataset);
    const isStale = data[data.length - 1].marks.includes("STALE");
    const newest = { where: { datasetId: dataset.id }, order: { serial: "DESC" }, take: MAX_EXPERIMENTS } as const;
    const [experiments, total] = own ? [[own], 1] : await context.lab.db.findAndCount(Experiment, newest);
    experimentsLeftOut += total - experiments.length;
    const made = await Promise.all(experiments.map((experiment) => experimentNodes(context, experiment, isStale)));
    for (const node of [...data, ...made.flat()]) if (!graph.has(node.key)) graph.set(node.key, node);
  }
  const all = [...graph.values()];
  const focus = graph.get(id) ?? all.find(({ memberIds }) => memberIds?.includes(id));
  if (!focus) return null;
  const marked = relativesOf(focus, all).map(async (node): Promise<LineageNode> => {
    const { archivedAt } = await labelsOf(context.loaders, node.key);
    return archivedAt ? { ...node, marks: [...node.marks, "ARCHIVED"] } : node;
  });
  return { focus: focus.key, nodes: await Promise.all(marked), experimentsLeftOut };
}

@Resolver()
export class LineageResolver {
  @Query(READERS, () => LineageGraph, "The way from files to studies that passes through one thing.", NULLABLE)
  async lineage(
    @Ctx() context: Context,
    @IdArg("file, dataset, experiment, adapter, evaluation run, tutor training or study") id: string,
  ): Promise<LineageGraph | null> {
    return z.guid().safeParse(id).success ? lineageOf(context, id.toLowerCase()) : null;
  }
}
