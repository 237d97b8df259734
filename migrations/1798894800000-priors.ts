import { sqlMigration } from "./sql-migration.ts";

export const Priors = sqlMigration(
  "Priors1798894800000",
  `
ALTER TABLE experiments ADD "priorIds" uuid[] NOT NULL DEFAULT '{}';
`,
);
