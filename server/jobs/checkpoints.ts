/** What a job keeps from one attempt to the next, and the files that go with it. */
import { type EntityManager, In } from "typeorm";
import { fileRefSchema } from "../../core/jobs/protocol.ts";
import { StoredFile } from "../files/stored-file.ts";
import { Refusal } from "../graphql/errors.ts";
import { Job } from "./job.ts";

export function fileIdsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  const file = "sha256" in value ? fileRefSchema.safeParse(value).data : undefined;
  return file ? [file.id] : Object.values(value).flatMap(fileIdsIn);
}

export async function readCheckpoint(db: EntityManager, { id }: Job): Promise<object | null> {
  const job = await db.findOneOrFail(Job, { select: { id: true, checkpoint: true }, where: { id } });
  return job.checkpoint;
}

/**
 * Lets `successor`, a newer checkpoint or the result, take over the files that it names from whichever attempt wrote
 * them. Resolves to the files that only the old checkpoint held, which are then nobody's.
 */
async function handOver(db: EntityManager, job: Job, successor: object): Promise<string[]> {
  const named = new Set(fileIdsIn(successor));
  const ids = [...named];
  const [{ stored }] = await db.sql`SELECT count(*) AS stored FROM files WHERE id = ANY(${ids})`;
  if (stored < named.size) {
    throw new Refusal("BAD_USER_INPUT", "This names a file that is gone, as when a later checkpoint left it out.");
  }
  await db.sql`UPDATE files SET attempt = ${job.attempt}
    WHERE "jobId" = ${job.id} AND attempt <> ${job.attempt} AND id = ANY(${ids})`;

  const superseded = fileIdsIn(await readCheckpoint(db, job)).filter((id) => !named.has(id));
  const own = await db.findBy(StoredFile, { id: In(superseded), jobId: job.id });
  const released = own.map(({ id }) => id);
  await db.update(StoredFile, { id: In(released) }, { attempt: null });
  return released;
}

/** Resolves to the files that can be deleted once this is committed. */
export async function replaceCheckpoint(db: EntityManager, job: Job, state: object): Promise<string[]> {
  const released = await handOver(db, job, state);
  await db.sql`UPDATE jobs
    SET checkpoint = ${JSON.stringify(state)}, "checkpointFileIds" = ${fileIdsIn(state)}, "checkpointedAt" = now()
    WHERE id = ${job.id}`;
  return released;
}

/** Resolves to the files that can be deleted once this is committed. */
export async function dropCheckpoint(db: EntityManager, job: Job, result: object): Promise<string[]> {
  const released = await handOver(db, job, result);
  await db.update(Job, job.id, { checkpoint: null, checkpointFileIds: [], checkpointedAt: null });
  return released;
}
