import { statfsSync } from "node:fs";
import { Refusal } from "../graphql/errors.ts";

/** PostgreSQL stops if it cannot write its log, and deleting something to make room takes a write too. */
const RESERVED_BYTES = 32 * 2 ** 20;

export const diskFull = (): Refusal => new Refusal("DISK_FULL", "The server's disk is full. Make room, and try again.");

/** For all that can fill a disk. Some file systems, such as those over object stores, give no size. */
export function requireRoom(directory: string): void {
  const { blocks, bavail, bsize } = statfsSync(directory);
  if (blocks > 0 && bavail * bsize < RESERVED_BYTES) throw diskFull();
}
