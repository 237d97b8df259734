/**
 * A request's points arrive as one row, a batch, whatever metrics they belong to. Now and then a run's batches are
 * gathered into one chunk per metric, so that a history is read from few rows and without the other metrics.
 */
import { Column, Entity, type EntityManager, ForeignKey, Index, PrimaryColumn, PrimaryGeneratedColumn } from "typeorm";
import { inOrder, POINT_BYTES, type Point, pack, unpack } from "../../core/tracking/points.ts";
import { FEWEST_THINNED_POINTS, thin } from "../../core/tracking/thin.ts";
import { TrackedRun } from "./tracked-run.ts";

const MAX_LOOSE_BATCHES = 500;
const MAX_LOOSE_POINTS = 20_000;
export const POINTS_PER_OUTLINE_POINT = 20;

@Entity("tracked_batches")
export class TrackedBatch {
  @PrimaryColumn("uuid")
  @ForeignKey(() => TrackedRun, { onDelete: "CASCADE" })
  runId!: string;

  @PrimaryColumn("int")
  number!: number;

  @Column("text", { array: true })
  metrics!: string[];

  /** How many of the points belong to each metric, in turn. */
  @Column("int", { array: true })
  counts!: number[];

  @Column("bytea")
  points!: Uint8Array;
}

/** Its points are in order. Chunks can overlap and repeat each other, as scripts resume and retry. */
@Entity("tracked_chunks")
@Index(["runId", "metric"])
export class TrackedChunk {
  @PrimaryGeneratedColumn({ type: "bigint" })
  id!: number;

  @Column("uuid")
  @ForeignKey(() => TrackedRun, { onDelete: "CASCADE" })
  runId!: string;

  @Column("text")
  metric!: string;

  @Column("int")
  count!: number;

  @Column("float8")
  firstStep!: number;

  @Column("float8")
  lastStep!: number;

  /** The points that a chart of a long history needs. */
  @Column("bytea")
  outline!: Uint8Array;

  @Column("bytea")
  points!: Uint8Array;
}

export type Batch = Pick<TrackedBatch, "metrics" | "counts" | "points">;
export type PointsByMetric = Map<string, Point[]>;

export function toBatch(byMetric: PointsByMetric): Batch {
  const lists = [...byMetric.values()];
  return { metrics: [...byMetric.keys()], counts: lists.map(({ length }) => length), points: pack(lists.flat()) };
}

export function fromBatches(batches: Batch[]): PointsByMetric {
  const byMetric: PointsByMetric = new Map();
  for (const { metrics, counts, points } of batches) {
    const unpacked = unpack(points);
    let next = 0;
    metrics.forEach((metric, index) => {
      const list = byMetric.get(metric) ?? [];
      for (const end = next + counts[index]; next < end; next++) list.push(unpacked[next]);
      byMetric.set(metric, list);
    });
  }
  return byMetric;
}

export const outlineOf = (points: Point[]): Point[] =>
  thin(points, FEWEST_THINNED_POINTS + Math.ceil(points.length / POINTS_PER_OUTLINE_POINT));

export type Loose = Pick<TrackedRun, "id" | "looseBatches" | "loosePoints">;

export async function gatherIfDue(manager: EntityManager, { id, looseBatches, loosePoints }: Loose): Promise<void> {
  if (looseBatches < MAX_LOOSE_BATCHES && loosePoints < MAX_LOOSE_POINTS) return;
  await manager.transaction(async (db) => {
    // This locks the run, which holds back new batches.
    await db.update(TrackedRun, id, { looseBatches: 0, loosePoints: 0 });
    const batches = await db.sql<Batch[]>`
      WITH taken AS (DELETE FROM tracked_batches WHERE "runId" = ${id} RETURNING metrics, counts, points)
      SELECT * FROM taken`;
    const parts: Point[][] = [];
    let offset = 0;
    const place = (points: Point[]): number[] => {
      parts.push(points);
      offset += points.length * POINT_BYTES;
      return [offset - points.length * POINT_BYTES + 1, points.length * POINT_BYTES];
    };
    const chunks = [...fromBatches(batches)].map(([metric, loose]) => {
      const points = inOrder(loose);
      const [firstStep, lastStep] = [points[0].step, points[points.length - 1].step];
      return {
        metric,
        count: points.length,
        firstStep,
        lastStep,
        whole: place(points),
        thin: place(outlineOf(points)),
      };
    });
    // The bytes travel as one binary parameter and are cut up there: an array of them would be sent as text.
    await db.query(
      `INSERT INTO tracked_chunks ("runId", metric, count, "firstStep", "lastStep", points, outline)
       SELECT $1, metric, count, "firstStep", "lastStep", substr($3::bytea, whole[1], whole[2]), substr($3, thin[1], thin[2])
       FROM json_to_recordset($2) AS (metric text, count int, "firstStep" float8, "lastStep" float8, whole int[], thin int[])`,
      [id, JSON.stringify(chunks), pack(parts.flat())],
    );
  });
}
