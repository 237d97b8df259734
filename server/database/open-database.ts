import { DataSource, MigrationExecutor } from "typeorm";
import { MIGRATIONS } from "../../migrations/index.ts";
import { refuseNewer } from "../data-format.ts";
import type { Backend } from "./backend.ts";
import { ENTITIES } from "./entities.ts";
import { ReadableNames } from "./naming.ts";

/** Changes nothing. */
export function connectDatabase(backend: Backend): Promise<DataSource> {
  return new DataSource({
    type: "postgres",
    ...backend.options,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    namingStrategy: new ReadableNames(),
    uuidExtension: "pgcrypto",
    installExtensions: false,
    parseInt8: true,
  }).initialize();
}

/** Connects, and brings the tables up to date in one transaction. */
export async function openDatabase(backend: Backend): Promise<DataSource> {
  const source = await connectDatabase(backend);
  try {
    const applied = await new MigrationExecutor(source).getExecutedMigrations();
    refuseNewer("This database", { migrations: applied.map(({ name }) => name) });
    if (applied.length < MIGRATIONS.length) await source.runMigrations({ transaction: "all" });
    return source;
  } catch (error) {
    await source.destroy();
    throw error;
  }
}
