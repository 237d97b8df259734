import { DataSource } from "typeorm";
import { InputError } from "../../core/input-error.ts";
import { MIGRATIONS } from "../../migrations/index.ts";
import type { Backend } from "./backend.ts";
import { ENTITIES } from "./entities.ts";
import { ReadableNames } from "./naming.ts";

/** Connects, and brings the tables up to date in one transaction. */
export async function openDatabase(backend: Backend): Promise<DataSource> {
  const source = new DataSource({
    type: "postgres",
    ...backend.options,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    namingStrategy: new ReadableNames(),
    uuidExtension: "pgcrypto",
    installExtensions: false,
    parseInt8: true,
  });
  await source.initialize();
  await source.runMigrations({ transaction: "all" });
  const [{ applied }] = await source.query("SELECT count(*) AS applied FROM migrations");
  if (applied > MIGRATIONS.length) {
    await source.destroy();
    throw new InputError("This database was written by a newer StudentSim Lab. Upgrade to open it.");
  }
  return source;
}
