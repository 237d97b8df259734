import { ROW, sqlMigration } from "./sql-migration.ts";

export const Commands = sqlMigration(
  "Commands1798880580000",
  `
CREATE TABLE command_runs (
  ${ROW},
  "jobId" uuid NOT NULL UNIQUE REFERENCES jobs ON DELETE CASCADE,
  command text NOT NULL,
  parameters jsonb NOT NULL,
  inputs jsonb NOT NULL,
  outputs jsonb NOT NULL,
  "recipeName" text,
  settings jsonb,
  seed int,
  "adaptersJobId" uuid REFERENCES jobs ON DELETE SET NULL,
  "simulatorId" uuid REFERENCES simulators ON DELETE SET NULL,
  "failedStudents" text[] NOT NULL DEFAULT '{}'
);
CREATE INDEX ON command_runs (serial);
CREATE INDEX ON command_runs ("jobId");
CREATE INDEX ON command_runs ("adaptersJobId");
CREATE INDEX ON command_runs ("simulatorId");

CREATE TABLE registrations (
  ${ROW},
  "jobId" uuid NOT NULL UNIQUE REFERENCES jobs ON DELETE CASCADE,
  "uploadIds" uuid[] NOT NULL,
  statement jsonb NOT NULL
);
CREATE INDEX ON registrations (serial);
CREATE INDEX ON registrations ("jobId");
`,
);
