import { sqlMigration } from "./sql-migration.ts";

export const Indexes = sqlMigration("Indexes1798898400000", "SELECT 1");
