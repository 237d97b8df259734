/** The files that people gave the lab, of which an erasure deletes those that hold the person. */
import { createReadStream } from "node:fs";
import { type EntityManager, In } from "typeorm";
import { InputError } from "../../core/input-error.ts";
import { decompress } from "../../formats/decompress.ts";
import { readText } from "../../formats/text.ts";
import { disown } from "../files/disown.ts";
import { StoredFile } from "../files/stored-file.ts";
import { fileIdsIn } from "../jobs/checkpoints.ts";
import { type NamePattern, occursIn } from "./name-pattern.ts";
import type { Person, Place, Store } from "./places.ts";

type Upload = { id: string; name: string };

/** More than any name, so that one which spans two blocks is found. */
const OVERLAP_CHARACTERS = 1000;

async function holdsName({ files }: Store, { id, name }: Upload, pattern: NamePattern): Promise<boolean> {
  if (occursIn(name, pattern)) return true;
  const source = createReadStream(files.pathOf(id));
  try {
    for await (const file of decompress(name.replace(/\.xlsx$/i, ".zip"), source, /./)) {
      if (occursIn(file.name, pattern)) return true;
      let tail = "";
      for await (const text of readText(file)) {
        if (occursIn(tail + text, pattern)) return true;
        tail = text.slice(-OVERLAP_CHARACTERS);
      }
    }
    return false;
  } catch (error) {
    // What is not text, or is damaged, could not be imported either.
    if (error instanceof InputError) return false;
    throw error;
  } finally {
    source.destroy();
  }
}

/** Games from Lichess can be fetched again. Any other source stays listed, so that no new version quietly lacks it. */
export async function dropUploads(db: EntityManager, ids: string[]): Promise<void> {
  await db.sql`
    UPDATE datasets SET "uploadIds" = ARRAY(SELECT upload FROM unnest("uploadIds") upload WHERE upload <> ALL(${ids})
      OR NOT EXISTS (SELECT 1 FROM lichess_accounts account WHERE upload = ANY(account."uploadIds")))
    WHERE "uploadIds" && ${ids} AND "contentHash" IS NOT NULL`;
  await disown(db, ids);
}

/** Answers and adapters that were brought to a student's dataset may know them by pseudonym alone. */
async function submissionsTo(db: EntityManager, { dataset, students }: Place): Promise<string[]> {
  const registered = await db.sql<{ id: string }[]>`
    SELECT unnest("uploadIds") AS id FROM registrations JOIN jobs job ON job.id = "jobId" WHERE "datasetId" = ${dataset.id}`;
  const submitted = await db.sql<object[]>`
    SELECT spec FROM simulators JOIN experiments experiment ON experiment.id = "experimentId"
    WHERE "datasetId" = ${dataset.id} AND spec->>'kind' = 'submitted'`;
  return [...registered.map(({ id }) => id), ...(students.length > 0 ? fileIdsIn(submitted) : [])];
}

/** The other students' answers have been stored with their results, and can still be scored again. */
export async function dropSubmissions(db: EntityManager, place: Place): Promise<void> {
  await disown(db, await submissionsTo(db, place));
  if (place.students.length === 0) return;
  await db.sql`
    UPDATE simulators SET spec = jsonb_set(spec, '{files}', '[]') WHERE spec->>'kind' = 'submitted'
      AND "experimentId" IN (SELECT id FROM experiments WHERE "datasetId" = ${place.dataset.id})`;
}

/**
 * The sources of their datasets, and any other upload in which the name occurs: one that is unused, whose import failed,
 * or that has them only in rows that were skipped.
 */
export async function uploadsHolding(
  store: Store,
  { domain, pattern, sparedIds }: Pick<Person, "domain"> & { pattern: NamePattern | null; sparedIds: string[] },
  places: Place[],
): Promise<StoredFile[]> {
  const { db } = store;
  const ids = new Set(places.flatMap(({ dataset }) => dataset.uploadIds));
  for (const place of places) for (const id of await submissionsTo(db, place)) ids.add(id);
  const others = await db.sql<Upload[]>`
    SELECT id, name FROM files file WHERE name IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM priors WHERE priors.file->>'id' = file.id::text)
      AND NOT EXISTS (
        SELECT 1 FROM datasets WHERE file.id = ANY("uploadIds") AND (domain <> ${domain} OR id = ANY(${sparedIds})))`;
  for (const upload of others) {
    if (pattern && !ids.has(upload.id) && (await holdsName(store, upload, pattern))) ids.add(upload.id);
  }
  const stored = await db.find(StoredFile, { where: { id: In([...ids]) }, order: { serial: "ASC" } });
  return stored.filter(({ name }) => name !== null);
}
