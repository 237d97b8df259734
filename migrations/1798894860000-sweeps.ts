import { sqlMigration } from "./sql-migration.ts";

export const Sweeps = sqlMigration("Sweeps1798894860000", "SELECT 1");
