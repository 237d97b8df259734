import { setTimeout } from "node:timers/promises";
import type { Pool } from "pg";
import type { EntityManager } from "typeorm";

const LONGEST_PAUSE_MS = 250;
const TIMES_FREE = 3;
const LONGEST_TURN_MS = 15;

let turnBegan = 0;

/**
 * For long work outside a transaction, between its steps: lets a request that is using the database finish first.
 * Merely taking turns would put one long step before each of the request's statements.
 */
export async function giveWay(db: EntityManager): Promise<void> {
  if (performance.now() - turnBegan < LONGEST_TURN_MS) return;
  const pool: Pool = Reflect.get(db.dataSource.driver, "master");
  const isTaken = (): boolean => pool.idleCount === 0 && pool.totalCount === pool.options.max;
  // A request leaves the connection free for a moment between its statements, so once is not enough.
  const deadline = Date.now() + LONGEST_PAUSE_MS;
  for (let timesFree = 0; timesFree < TIMES_FREE && Date.now() < deadline; ) {
    await setTimeout(1);
    timesFree = isTaken() ? 0 : timesFree + 1;
  }
  turnBegan = performance.now();
}
