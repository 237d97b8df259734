import { sqlMigration } from "./sql-migration.ts";

export const LanguageModels = sqlMigration(
  "LanguageModels1798880460000",
  `
ALTER TABLE adapters
  ADD "baseModel" text,
  ADD versions jsonb,
  ADD "gpuHours" float8,
  ALTER records DROP NOT NULL,
  ALTER steps DROP NOT NULL,
  ALTER loss DROP NOT NULL;

ALTER TABLE evaluation_runs ADD warning text;
`,
);
