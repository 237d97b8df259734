import { ROW, sqlMigration } from "./sql-migration.ts";

export const Executors = sqlMigration(
  "Executors1798880400000",
  `
CREATE TABLE dispatches (
  ${ROW},
  executor text NOT NULL,
  "ticketHash" text NOT NULL UNIQUE,
  "serverUrl" text NOT NULL,
  "endsWithServer" boolean NOT NULL,
  devices text[] NOT NULL,
  handle text
);
CREATE INDEX ON dispatches (serial);

ALTER TABLE jobs
  DROP "lostInARow",
  ADD stops jsonb NOT NULL DEFAULT '{}',
  ADD executor text NOT NULL DEFAULT 'local',
  ADD gpus integer NOT NULL DEFAULT 0,
  ADD priority integer NOT NULL DEFAULT 0,
  ADD "timeLimitMinutes" integer,
  ADD "dispatchId" uuid UNIQUE,
  ADD checkpoint json,
  ADD "checkpointFileIds" uuid[] NOT NULL DEFAULT '{}',
  ADD "checkpointedAt" timestamptz;

-- Until now, runners ended with their server.
UPDATE jobs SET status = 'QUEUED', "stopCause" = 'INTERRUPTED', "secretHash" = NULL, progress = 0, phase = NULL
WHERE status = 'RUNNING';
`,
);
