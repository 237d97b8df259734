import { Column, Entity, type EntityManager, In } from "typeorm";
import type { CachedScores } from "../../core/tutoring/score-cache.ts";
import { Row } from "../database/row.ts";

/** One position's scores. It names no position, move, player or dataset, so it outlives them all. */
@Entity("engine_scores")
export class EngineScore extends Row {
  @Column("text", { unique: true })
  hash!: string;

  @Column("int", { array: true })
  centipawns!: number[];
}

export async function lookUpScores(db: EntityManager, hashes: string[]): Promise<CachedScores> {
  const rows = await db.findBy(EngineScore, { hash: In(hashes) });
  return Object.fromEntries(rows.map(({ hash, centipawns }) => [hash, centipawns]));
}

export async function recordScores(db: EntityManager, scores: CachedScores): Promise<void> {
  // In one order, so that two jobs that record the same positions cannot deadlock.
  await db.query(
    `INSERT INTO engine_scores (hash, centipawns)
     SELECT hash, centipawns FROM json_populate_recordset(NULL::engine_scores, $1) ORDER BY hash
     ON CONFLICT DO NOTHING`,
    [JSON.stringify(Object.entries(scores).map(([hash, centipawns]) => ({ hash, centipawns })))],
  );
}
