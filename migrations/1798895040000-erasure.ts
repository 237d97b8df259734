import { ROW, sqlMigration } from "./sql-migration.ts";

export const Erasure = sqlMigration(
  "Erasure1798895040000",
  `
CREATE TABLE roster_keys (
  ${ROW},
  key text NOT NULL
);
CREATE INDEX ON roster_keys (serial);
INSERT INTO roster_keys (key) VALUES (gen_random_uuid()::text || gen_random_uuid()::text);

CREATE TABLE rosters (
  ${ROW},
  "datasetId" uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  file jsonb NOT NULL
);
CREATE INDEX ON rosters (serial);
CREATE INDEX ON rosters ("datasetId");

CREATE TABLE erasures (
  ${ROW},
  domain text NOT NULL,
  "personHash" text,
  "requestedBy" text NOT NULL,
  "sparedDatasetIds" uuid[] NOT NULL,
  uploads integer NOT NULL,
  scrubbed jsonb,
  remaining jsonb NOT NULL,
  "completedAt" timestamptz,
  "freedBytes" bigint NOT NULL DEFAULT 0,
  "liftedAt" timestamptz
);
CREATE INDEX ON erasures (serial);

CREATE TABLE erasure_steps (
  ${ROW},
  "erasureId" uuid NOT NULL REFERENCES erasures ON DELETE CASCADE,
  "datasetId" uuid REFERENCES datasets ON DELETE SET NULL,
  "jobId" uuid REFERENCES jobs ON DELETE SET NULL,
  removed jsonb
);
CREATE INDEX ON erasure_steps (serial);
CREATE INDEX ON erasure_steps ("erasureId");
CREATE INDEX ON erasure_steps ("datasetId");
CREATE INDEX ON erasure_steps ("jobId");

CREATE TABLE withdrawals (
  ${ROW},
  "jobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE
);
CREATE INDEX ON withdrawals (serial);
CREATE INDEX ON withdrawals ("jobId");
`,
);
