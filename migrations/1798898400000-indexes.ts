import { sqlMigration } from "./sql-migration.ts";

export const Indexes = sqlMigration(
  "Indexes1798898400000",
  `
CREATE INDEX jobs_import_idx ON jobs ("datasetId") WHERE kind = 'IMPORT';
CREATE INDEX jobs_by_name_idx ON jobs (lower(name), serial);
CREATE INDEX jobs_by_status_idx ON jobs (status, serial);
CREATE INDEX jobs_by_turn_idx ON jobs ((0 - priority), serial);
CREATE INDEX evaluation_runs_by_name_idx ON evaluation_runs (lower(name), serial);
CREATE INDEX tracked_runs_by_name_idx ON tracked_runs (lower(left(name, 200)), serial);
CREATE INDEX assignments_unrated_idx ON assignments ("studyId", "annotatorId") WHERE status <> 'RATED';
CREATE INDEX assignments_by_seconds_idx ON assignments ("studyId", coalesce(seconds, -1), serial);
CREATE INDEX assignments_with_text_idx ON assignments ("studyId", serial)
  WHERE answers ->> 'comment' <> '' OR "skipReason" IS NOT NULL;

ALTER TABLE studies ADD "importingAfter" jsonb;
`,
);
