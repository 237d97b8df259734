import { ROW, sqlMigration } from "./sql-migration.ts";

export const Tracing = sqlMigration(
  "Tracing1798884060000",
  `
CREATE TABLE tracings (
  ${ROW},
  name text NOT NULL,
  "datasetId" uuid NOT NULL REFERENCES datasets,
  settings jsonb NOT NULL
);
CREATE INDEX ON tracings (serial);
CREATE INDEX ON tracings ("datasetId");

ALTER TABLE jobs ADD "tracingId" uuid REFERENCES tracings ON DELETE CASCADE;
CREATE INDEX ON jobs ("tracingId");

CREATE TABLE tracing_runs (
  ${ROW},
  "tracingId" uuid NOT NULL REFERENCES tracings ON DELETE CASCADE,
  name text NOT NULL,
  metrics jsonb,
  differences jsonb NOT NULL DEFAULT '{}'
);
CREATE INDEX ON tracing_runs (serial);
CREATE INDEX ON tracing_runs ("tracingId");

CREATE TABLE tracing_folds (
  ${ROW},
  "runId" uuid NOT NULL REFERENCES tracing_runs ON DELETE CASCADE,
  "jobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  number integer NOT NULL,
  result jsonb,
  scores json
);
CREATE INDEX ON tracing_folds (serial);
CREATE INDEX ON tracing_folds ("runId");
CREATE INDEX ON tracing_folds ("jobId");
`,
);
