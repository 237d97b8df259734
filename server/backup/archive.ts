/** What a backup holds: a gzipped tar of the manifest, the tables, the stored files and the seal, in that order. */
import { createHash } from "node:crypto";
import { z } from "zod";

export const MANIFEST = "manifest.json";
export const SEAL = "seal.json";
export const tableEntry = (table: string): string => `tables/${encodeURIComponent(table)}.jsonl.gz`;
export const fileEntry = (id: string): string => `files/${id}`;
/** No other name is ever unpacked, so none can lead out of the folder. */
export const CONTENT_ENTRY = /^(tables\/[\w%.!~*'()-]+\.jsonl\.gz|files\/[\da-f-]{36})$/;

/** What every format to come must keep, so that this release can tell that it is newer. */
export const versionSchema = z.object({ format: z.int().min(1), migrations: z.array(z.string()).min(1) });

export const manifestSchema = versionSchema.extend({
  takenAt: z.iso.datetime(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int() })),
  /** As text, because they have 64 bits. */
  sequences: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const sealSchema = z.object({
  /** The SHA-256 of every entry before the seal. */
  hashes: z.record(z.string(), z.string()),
  /** Stored files that were absent from the lab, or did not match the hash that it had for them. */
  unsoundFiles: z.array(z.string()),
});
export type Seal = z.infer<typeof sealSchema>;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Passes `bytes` on, and notes their hash once they have ended. */
export async function* hashed(bytes: Bytes, name: string, hashes: Seal["hashes"]): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) {
    hash.update(chunk);
    yield chunk;
  }
  hashes[name] = hash.digest("hex");
}
