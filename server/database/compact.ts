import type { Lab } from "../lab.ts";

/** Rewrites every table and index without its deleted rows. Each table is locked while that lasts. */
export async function compactDatabase({ db, isDatabaseEmbedded }: Lab): Promise<void> {
  const tables = db.dataSource.entityMetadatas.map(({ tableName }) => tableName).join(", ");
  if (!isDatabaseEmbedded) return db.query(`VACUUM (FULL, ANALYZE) ${tables}`);
  const statements = [
    // The planner keeps sample values, and ANALYZE leaves those of a table that has become empty.
    "DELETE FROM pg_statistic",
    `VACUUM FULL pg_statistic, ${tables}`,
    `ANALYZE ${tables}`,
    // A checkpoint deletes the log segments before the one that it is written to.
    "SELECT pg_switch_wal()",
    "CHECKPOINT",
  ];
  for (const statement of statements) await db.query(statement);
}
