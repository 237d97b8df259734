import { ROW, sqlMigration } from "./sql-migration.ts";

export const Tracking = sqlMigration(
  "Tracking1798880640000",
  `
CREATE TABLE tracked_experiments (
  id serial PRIMARY KEY,
  "createdAt" timestamptz NOT NULL DEFAULT now(),
  name text NOT NULL UNIQUE,
  tags jsonb NOT NULL DEFAULT '{}'
);
INSERT INTO tracked_experiments (id, name) VALUES (0, 'Default');

CREATE TABLE tracked_runs (
  ${ROW},
  "experimentId" int NOT NULL REFERENCES tracked_experiments,
  "jobId" uuid REFERENCES jobs ON DELETE CASCADE,
  attempt int,
  name text NOT NULL,
  "loggedBy" text NOT NULL,
  "reportedStatus" text NOT NULL DEFAULT 'RUNNING',
  "startTime" bigint NOT NULL,
  "endTime" bigint,
  "heardAt" timestamptz NOT NULL DEFAULT now(),
  "looseBatches" int NOT NULL DEFAULT 0,
  "loosePoints" int NOT NULL DEFAULT 0,
  "latestPoints" jsonb NOT NULL DEFAULT '{}',
  "paramValues" jsonb NOT NULL DEFAULT '{}',
  "tagValues" jsonb NOT NULL,
  CONSTRAINT tracked_runs_size CHECK (
    greatest(pg_column_size("latestPoints"), pg_column_size("paramValues"), pg_column_size("tagValues")) <= 2000000
  )
) WITH (toast_tuple_target = 4000);
-- Every search reads it and every batch rewrites it, so it is the last to leave the row.
ALTER TABLE tracked_runs ALTER "latestPoints" SET STORAGE MAIN;
CREATE INDEX ON tracked_runs (serial);
CREATE INDEX ON tracked_runs ("experimentId");
CREATE INDEX ON tracked_runs ("jobId");

CREATE TABLE tracked_batches (
  "runId" uuid NOT NULL REFERENCES tracked_runs ON DELETE CASCADE,
  number int NOT NULL,
  metrics text[] NOT NULL,
  counts int[] NOT NULL,
  points bytea NOT NULL,
  PRIMARY KEY ("runId", number)
);

CREATE TABLE tracked_chunks (
  id bigserial PRIMARY KEY,
  "runId" uuid NOT NULL REFERENCES tracked_runs ON DELETE CASCADE,
  metric text NOT NULL,
  count int NOT NULL,
  "firstStep" float8 NOT NULL,
  "lastStep" float8 NOT NULL,
  outline bytea NOT NULL,
  points bytea NOT NULL
);
CREATE INDEX ON tracked_chunks ("runId", metric);

-- Compressing points takes longer than writing them.
ALTER TABLE tracked_batches ALTER points SET STORAGE EXTERNAL;
ALTER TABLE tracked_chunks ALTER points SET STORAGE EXTERNAL, ALTER outline SET STORAGE EXTERNAL;
`,
);
