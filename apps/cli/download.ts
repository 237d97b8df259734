import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../core/input-error.ts";
import type { Client } from "./client.ts";

/** A download that breaks off or fails its `check` must not pass for a whole one, nor spoil an earlier one. */
export async function saveChecked<Findings>(
  client: Client,
  route: string,
  path: string,
  { mode, check }: { mode?: number; check: (path: string) => Promise<Findings> },
): Promise<Findings> {
  const unfinished = `${path}.${process.pid}.part`;
  try {
    await pipeline(await client.download(route), createWriteStream(unfinished, { mode, flush: true }));
    const findings = await check(unfinished);
    await rename(unfinished, path);
    return findings;
  } catch (error) {
    // This is how fetch reports a body that was cut off.
    if (error instanceof TypeError) throw new InputError(`The download of ${path} broke off, and nothing was written.`);
    throw error;
  } finally {
    await rm(unfinished, { force: true });
  }
}

export const saveDownload = (client: Client, route: string, path: string): Promise<void> =>
  saveChecked(client, route, path, { check: async () => {} });
