import { sqlMigration } from "./sql-migration.ts";

export const Tags = sqlMigration("Tags1798894920000", "SELECT 1");
