import { sqlMigration } from "./sql-migration.ts";

export const DatasetVersions = sqlMigration("DatasetVersions1798894980000", "SELECT 1");
