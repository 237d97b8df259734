import { IsNull, LessThan, MoreThan, Not } from "typeorm";
import { countOf } from "../../core/format.ts";
import { Dataset } from "../datasets/dataset.ts";
import { survivingUploads } from "../datasets/succession.ts";
import { GuidanceRewrite } from "../endpoints/guidance-rewrite.ts";
import type { Context } from "../graphql/context.ts";
import type { LineageNode } from "./lineage-node.ts";

const MOST_FILES_APART = 4;

async function fileNodes({ lab, actor }: Context, dataset: Dataset): Promise<LineageNode[]> {
  const files = await survivingUploads(lab.db, dataset);
  const node = { kind: "FILE" as const, marks: [], sources: [] };
  const isLead = actor?.role === "LEAD";
  if (files.length === 0 || (isLead && files.length <= MOST_FILES_APART))
    return files.map(({ id, name, sha256 }) => ({
      ...node,
      key: id,
      name: name ?? "File",
      detail: sha256.slice(0, 12),
    }));
  const memberIds = files.map(({ id }) => id);
  return [{ ...node, key: `${dataset.id}:files`, name: countOf(files.length, "file"), memberIds }];
}

/** What it is a rewrite or a new version of. */
async function predecessorOf(
  { lab: { db }, loaders }: Context,
  { id, seriesId, version }: Dataset,
): Promise<Dataset | null> {
  const [rewrite] = await loaders.allBy(GuidanceRewrite, "datasetId", id);
  if (rewrite) return loaders.byId(Dataset, rewrite.originalId);
  const where = { seriesId, version: LessThan(version), contentHash: Not(IsNull()) };
  return db.findOne(Dataset, { where, order: { version: "DESC" } });
}

async function datasetNode({ lab }: Context, dataset: Dataset, sources: LineageNode[]): Promise<LineageNode> {
  const { id, name, status, seriesId, version, studentCount, kind } = dataset;
  const isStale = await lab.db.existsBy(Dataset, { seriesId, version: MoreThan(version), contentHash: Not(IsNull()) });
  const size = kind === "RECORDS" ? countOf(studentCount, "student") : "Answer log";
  return {
    key: id,
    kind: "DATASET",
    name,
    status,
    detail: isStale || version > 1 ? `Version ${version}, ${size}` : size,
    marks: isStale ? ["STALE"] : [],
    sources: sources.map(({ key }) => key),
  };
}

/** The dataset comes last, after its files and the one dataset that it follows. */
export async function dataNodes(context: Context, dataset: Dataset): Promise<LineageNode[]> {
  const predecessor = await predecessorOf(context, dataset);
  const sources = await fileNodes(context, dataset);
  if (predecessor) sources.push(await datasetNode(context, predecessor, []));
  return [...sources, await datasetNode(context, dataset, sources)];
}
