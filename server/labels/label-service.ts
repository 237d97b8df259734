import { type EntityManager, In } from "typeorm";
import { z } from "zod";
import { MAX_PAGE_SIZE } from "../graphql/connection.ts";
import { Refusal, validated } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { type Labels, StoredLabels } from "./labels.ts";

const MAX_TAGS = 50;
const idsSchema = z.array(z.guid().toLowerCase()).max(MAX_PAGE_SIZE);
const tagsSchema = z.array(z.string().trim().normalize().min(1).max(60)).max(MAX_TAGS).default([]);

export async function labelsOf(loaders: Loaders, id: string): Promise<Labels> {
  return (await loaders.byId(StoredLabels, id)) ?? { id, tags: [], note: "", archivedAt: null };
}

/** Changes the labels of all the ids, or of none. */
function changeLabels<Result>(
  manager: EntityManager,
  given: string[],
  change: (db: EntityManager, ids: string[]) => Promise<Result>,
): Promise<Result> {
  const ids = [...new Set(validated(z.object({ ids: idsSchema }), { ids: given }).ids)];
  return manager.transaction(async (db) => {
    await db.query(
      `INSERT INTO labels (id, "experimentId", "runId", "datasetId")
       SELECT id, id, NULL::uuid, NULL::uuid FROM experiments WHERE id = ANY($1)
       UNION ALL SELECT id, NULL, id, NULL FROM evaluation_runs WHERE id = ANY($1)
       UNION ALL SELECT id, NULL, NULL, id FROM datasets WHERE id = ANY($1)
       ORDER BY 1 ON CONFLICT DO NOTHING`,
      [ids],
    );
    const locked = await db.query<unknown[]>("SELECT FROM labels WHERE id = ANY($1) ORDER BY id FOR UPDATE", [ids]);
    if (locked.length < ids.length) throw new Refusal("NOT_FOUND", "There is no such experiment, run or dataset.");
    return change(db, ids);
  });
}

export function changeTags(manager: EntityManager, given: string[], input: object): Promise<Labels[]> {
  const { add, remove } = validated(z.object({ add: tagsSchema, remove: tagsSchema }), input);
  return changeLabels(manager, given, async (db, ids) => {
    await db.query(
      `UPDATE labels SET tags = ARRAY(
         SELECT tag FROM unnest(tags || $2::text[]) tag WHERE tag <> ALL($3) GROUP BY tag ORDER BY lower(tag), tag
       ) WHERE id = ANY($1)`,
      [ids, add, remove],
    );
    const changed = await db.find(StoredLabels, { where: { id: In(ids) }, order: { serial: "ASC" } });
    if (changed.every(({ tags }) => tags.length <= MAX_TAGS)) return changed;
    throw new Refusal("BAD_USER_INPUT", `add: nothing can have more than ${MAX_TAGS} tags.`, "add");
  });
}

export function setNote(manager: EntityManager, given: string, text: string): Promise<Labels> {
  const { note } = validated(z.object({ note: z.string().trim().max(20_000) }), { note: text });
  return changeLabels(manager, [given], async (db, [id]) => {
    await db.update(StoredLabels, id, { note });
    return db.findOneByOrFail(StoredLabels, { id });
  });
}

/** Gives the ids that changed, so that an undo leaves the others as they were. */
export function setArchived(manager: EntityManager, given: string[], archived: boolean): Promise<string[]> {
  return changeLabels(manager, given, async (db, ids) => {
    const [changed] = await db.query<[{ id: string }[]]>(
      `UPDATE labels SET "archivedAt" = CASE WHEN $2 THEN now() END
       WHERE id = ANY($1) AND ("archivedAt" IS NULL) = $2 RETURNING id`,
      [ids, archived],
    );
    return changed.map(({ id }) => id);
  });
}

export async function tagsInUse(db: EntityManager): Promise<string[]> {
  const rows = await db.sql<{ tag: string }[]>`
    SELECT tag FROM labels, unnest(tags) tag GROUP BY tag ORDER BY count(*) DESC, tag LIMIT ${MAX_PAGE_SIZE}`;
  return rows.map(({ tag }) => tag);
}
