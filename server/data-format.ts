/** Which stored data this release can open. docs/stored-formats.md says when the number has to change. */
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/input-error.ts";
import { MIGRATIONS } from "../migrations/index.ts";

export const DATA_FORMAT = 1;
/** PostgreSQL opens only the files of its own major version, and so does PGlite. */
const EMBEDDED_POSTGRESQL = "19";
/** A restore works in this folder, so the data directory is not whole while it is there. */
export const RESTORING = "restoring";

export type DatabaseKind = "embedded" | "postgresql";

export interface DataVersion {
  format: number;
  migrations: string[];
}

const KNOWN_MIGRATIONS = MIGRATIONS.map((Migration) => String(new Migration().name));
const stampPath = (directory: string): string => join(directory, "format.json");
const textOf = (path: string): string | null => (existsSync(path) ? readFileSync(path, "utf8") : null);

export function refuseNewer(what: string, { format = DATA_FORMAT, migrations = [] }: Partial<DataVersion>): void {
  if (format > DATA_FORMAT || migrations.some((name) => !KNOWN_MIGRATIONS.includes(name))) {
    throw new InputError(`${what} was written by a newer StudentSim Lab. Upgrade to open it. Nothing was changed.`);
  }
}

/** Null until a server has started there. */
export function readStamp(directory: string): (DataVersion & { database: DatabaseKind }) | null {
  const text = textOf(stampPath(directory));
  if (text === null) return null;
  try {
    const stamp = JSON.parse(text);
    if (Number.isInteger(stamp.format)) return stamp;
  } catch {}
  throw new InputError(`${stampPath(directory)} is damaged. Delete it if no newer release has used this directory.`);
}

/** For once the database is up to date. It writes only what has changed, so that a server can start on a full disk. */
export function writeStamp(directory: string, database: DatabaseKind): void {
  const path = stampPath(directory);
  const text = JSON.stringify({ format: DATA_FORMAT, database, migrations: KNOWN_MIGRATIONS }, null, 2);
  if (textOf(path) === text) return;
  writeFileSync(`${path}.new`, text, { flush: true });
  renameSync(`${path}.new`, path);
}

/** Only reads, so that a directory that is refused stays as it was. */
export function checkFormat(directory: string): void {
  refuseNewer(directory, readStamp(directory) ?? {});
  if (existsSync(join(directory, RESTORING))) {
    throw new InputError(`A restore into ${directory} is under way. If it was cut short, empty the directory.`);
  }
  const major = textOf(join(directory, "database", "PG_VERSION"))?.trim() ?? EMBEDDED_POSTGRESQL;
  if (major !== EMBEDDED_POSTGRESQL) {
    throw new InputError(
      `The database in ${directory} is PostgreSQL ${major}, and this release embeds ${EMBEDDED_POSTGRESQL}. ` +
        "Run `backup` with the release that wrote it, and `restore` with the newer of the two.",
    );
  }
}
