import { ROW, sqlMigration } from "./sql-migration.ts";

export const Sweeps = sqlMigration(
  "Sweeps1798894860000",
  `
CREATE TABLE sweeps (
  ${ROW},
  name text NOT NULL,
  question text NOT NULL,
  "datasetId" uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  axes jsonb NOT NULL,
  seeds integer[] NOT NULL
);
CREATE INDEX ON sweeps (serial);
CREATE INDEX ON sweeps ("datasetId");

ALTER TABLE experiments
  ADD "sweepId" uuid REFERENCES sweeps ON DELETE CASCADE,
  ADD "simulatorNames" text[];
CREATE INDEX ON experiments ("sweepId");

ALTER TABLE jobs
  ADD "mayReuse" boolean NOT NULL DEFAULT false,
  ADD fingerprint text,
  ADD result json,
  ADD "reusedFromId" uuid REFERENCES jobs ON DELETE SET NULL;
CREATE INDEX ON jobs (fingerprint);
CREATE INDEX ON jobs ("reusedFromId");
`,
);
