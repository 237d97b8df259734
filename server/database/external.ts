import pg from "pg";
import { InputError } from "../../core/input-error.ts";
import { log } from "../log.ts";
import type { Backend } from "./backend.ts";

const RECLAIM_MS = 1000;
const CLAIM = "SELECT pg_try_advisory_lock(hashtext('studentsim-lab')) AS claimed";
const TAKEN = "Another StudentSim Lab server is using the database in DATABASE_URL.";

/** Holds an advisory lock for as long as the server lives: a second server would take this one's jobs for lost. */
export async function connectExternal(url: string, onLost: (reason: string) => void): Promise<Backend> {
  const holder = new pg.Pool({ connectionString: url, max: 1, idleTimeoutMillis: 0, connectionTimeoutMillis: 10_000 });
  holder.on("error", () => log.warn("The connection to PostgreSQL was lost. Reconnecting."));
  const claim = async (): Promise<boolean> => (await holder.query(CLAIM)).rows[0].claimed;

  try {
    if (!(await claim())) throw new InputError(TAKEN);
  } catch (error) {
    await holder.end();
    if (error instanceof InputError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new InputError(`Could not connect to the database in DATABASE_URL: ${message || code}`);
  }
  // The lock dies with its connection, so it is taken again whenever the database comes back.
  const reclaiming = setInterval(async () => {
    if (holder.totalCount === 0 && !(await claim().catch(() => true))) onLost(TAKEN);
  }, RECLAIM_MS);

  return {
    options: { url },
    isEmbedded: false,
    async close() {
      clearInterval(reclaiming);
      await holder.end();
    },
  };
}
