import type { EntityManager } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { comparePoints, inOrder, type Point, unpack } from "../../core/tracking/points.ts";
import { thin } from "../../core/tracking/thin.ts";
import { Refusal } from "../graphql/errors.ts";
import { type Batch, fromBatches, outlineOf, POINTS_PER_OUTLINE_POINT, type TrackedChunk } from "./point-store.ts";

export const MAX_HISTORY_POINTS = 1_000_000;

interface Reading {
  /** The metrics of which the outline will do. */
  outlined?: string[];
  /** Chunks that lie wholly outside these steps are left unread. */
  fromStep?: number;
  toStep?: number;
}

/** Each metric's points, in order. One statement reads batches and chunks, as points move from one to the other. */
async function readPoints(
  db: EntityManager,
  runId: string,
  metrics: string[],
  { outlined = [], fromStep = -Infinity, toStep = Infinity }: Reading,
): Promise<Point[][]> {
  const rows = await db.sql<(Batch & { metric: string | null })[]>`
    SELECT metric, NULL AS metrics, NULL AS counts, CASE WHEN metric = ANY(${outlined}) THEN outline ELSE points END AS points
    FROM tracked_chunks
    WHERE "runId" = ${runId} AND metric = ANY(${metrics}) AND "lastStep" >= ${fromStep} AND "firstStep" <= ${toStep}
    UNION ALL
    SELECT NULL, metrics, counts, points FROM tracked_batches WHERE "runId" = ${runId} AND metrics && ${metrics}`;
  const chunks = groupBy(rows, ({ metric }) => metric);
  const batches = fromBatches(chunks.get(null) ?? []);
  return metrics.map((metric) => {
    const gathered = unpack(Buffer.concat(chunks.get(metric)?.map(({ points }) => points) ?? []));
    const loose = inOrder(batches.get(metric) ?? []);
    return inOrder(gathered.concat(outlined.includes(metric) ? outlineOf(loose) : loose));
  });
}

export interface History {
  metric: string;
  points: Point[];
  isThinned: boolean;
}

export async function readHistories(
  db: EntityManager,
  runId: string,
  metrics: string[],
  maxPoints = Infinity,
): Promise<History[]> {
  const sizes = await db.sql<Pick<TrackedChunk, "metric" | "count">[]>`
    SELECT metric, sum(count) AS count FROM tracked_chunks
    WHERE "runId" = ${runId} AND metric = ANY(${metrics}) GROUP BY metric`;
  if (sum(sizes.map(({ count }) => Math.min(count, maxPoints))) > MAX_HISTORY_POINTS) {
    const advice = "Ask for fewer metrics, set `maxPoints`, or page through MLflow's metrics/get-history.";
    throw new Refusal("TOO_COSTLY", `This is over ${MAX_HISTORY_POINTS} points. ${advice}`);
  }
  const outlined = sizes
    .filter(({ count }) => count > maxPoints * POINTS_PER_OUTLINE_POINT)
    .map(({ metric }) => metric);
  return (await readPoints(db, runId, metrics, { outlined })).map((points, index) => ({
    metric: metrics[index],
    points: thin(points, maxPoints),
    isThinned: points.length > maxPoints || outlined.includes(metrics[index]),
  }));
}

/** Up to `size` points that follow `after`. A page reads only the chunks near it. */
export async function readHistoryPage(
  db: EntityManager,
  runId: string,
  metric: string,
  size: number,
  after: Point | undefined,
): Promise<{ points: Point[]; mayHaveMore: boolean }> {
  const fromStep = after?.step ?? -Infinity;
  const [{ toStep }] = await db.sql<{ toStep: number }[]>`
    SELECT coalesce(min("lastStep"), 'Infinity') AS "toStep" FROM (
      SELECT "lastStep", sum(count) OVER (ORDER BY "lastStep") AS reached FROM tracked_chunks
      WHERE "runId" = ${runId} AND metric = ${metric} AND "firstStep" > ${fromStep}
    ) later WHERE reached > ${size}`;
  const [near] = await readPoints(db, runId, [metric], { fromStep, toStep });
  const points = near.filter((point) => point.step <= toStep && (!after || comparePoints(point, after) > 0));
  return { points: points.slice(0, size), mayHaveMore: points.length > size || toStep < Infinity };
}
