import { sqlMigration } from "./sql-migration.ts";

export const Erasure = sqlMigration("Erasure1798895040000", "SELECT 1");
