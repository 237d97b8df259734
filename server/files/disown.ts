import type { EntityManager } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";

/** Makes files nobody's and nameless, so that the next sweep deletes them even if the server dies first. */
export async function disown(db: EntityManager, ids: string[]): Promise<void> {
  await db.sql`UPDATE files SET name = NULL, "jobId" = NULL WHERE id = ANY(${ids})`;
}

/** The successor lives as long as the old file would have. */
export async function supersede(db: EntityManager, oldId: string, successor: FileRef): Promise<void> {
  await db.sql`
    UPDATE files SET "jobId" = former."jobId", attempt = former.attempt
    FROM files former WHERE files.id = ${successor.id} AND former.id = ${oldId}`;
  await disown(db, [oldId]);
}
