import { Column, Entity, type EntityManager, Unique } from "typeorm";
import type { Entry } from "../../core/endpoints/account.ts";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";

/** Every dataset that uses a reply holds a copy, so a reply lasts exactly as long as the last of them. */
@Entity("cached_replies")
@Unique(["hash", "datasetId"])
export class CachedReply extends Row {
  @References(() => Dataset)
  datasetId!: string;

  /** Of the request, which is not kept. */
  @Column("text")
  hash!: string;

  /** JSON as text, since a model may write characters that jsonb refuses. */
  @Column("text")
  reply!: string;
}

export async function cacheReplies(db: EntityManager, datasetId: string, replies: Entry["replies"]): Promise<void> {
  const hashes = Object.keys(replies);
  if (hashes.length === 0) return;
  await db.query(
    `INSERT INTO cached_replies ("datasetId", hash, reply)
     SELECT $1, * FROM unnest($2::text[], $3::text[]) ON CONFLICT DO NOTHING`,
    [datasetId, hashes, hashes.map((hash) => JSON.stringify(replies[hash]))],
  );
}

/** Looks in all datasets, because the same files imported again ask the same questions. */
export async function lookUpReplies(db: EntityManager, datasetId: string, hashes: string[]): Promise<Entry["replies"]> {
  const rows: Pick<CachedReply, "hash" | "reply">[] = await db.query(
    "SELECT DISTINCT ON (hash) hash, reply FROM cached_replies WHERE hash = ANY($1) ORDER BY hash, serial",
    [hashes],
  );
  const replies = Object.fromEntries(rows.map(({ hash, reply }) => [hash, JSON.parse(reply)]));
  await cacheReplies(db, datasetId, replies);
  return replies;
}
