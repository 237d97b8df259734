import { randomUUID } from "node:crypto";
import type { PoolClient } from "pg";
import type { EntityManager } from "typeorm";

/** Random and by connection, because the embedded database's one session outlives a connection to it. */
const statementNames = new WeakMap<PoolClient, Map<string, string>>();

/**
 * Runs a statement that the database plans once, which TypeORM cannot ask for. Planning takes longer than storing a
 * small batch. `text` must be a constant, and this must not be called inside a transaction.
 */
export async function queryPrepared<Result>(db: EntityManager, text: string, values: unknown[]): Promise<Result[]> {
  const runner = db.dataSource.createQueryRunner();
  try {
    const connection: PoolClient = await runner.connect();
    const names = statementNames.get(connection) ?? new Map<string, string>();
    statementNames.set(connection, names);
    if (!names.has(text)) names.set(text, randomUUID());
    return (await connection.query({ name: names.get(text), text, values })).rows;
  } finally {
    await runner.release();
  }
}
