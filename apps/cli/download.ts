import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Client } from "./client.ts";

/** A download that breaks off must not pass for a whole one, nor spoil an earlier one. */
export async function saveDownload(client: Client, route: string, path: string): Promise<void> {
  const unfinished = `${path}.part`;
  try {
    await pipeline(await client.download(route), createWriteStream(unfinished));
    await rename(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}
