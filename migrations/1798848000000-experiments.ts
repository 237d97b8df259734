import { ROW, sqlMigration } from "./sql-migration.ts";

export const Experiments = sqlMigration(
  "Experiments1798848000000",
  `
CREATE TABLE datasets (
  ${ROW},
  name text NOT NULL,
  domain text NOT NULL,
  provenance text NOT NULL,
  "sourceKind" text NOT NULL,
  "uploadIds" uuid[] NOT NULL,
  options jsonb NOT NULL,
  "contentHash" text,
  "testHash" text,
  report jsonb,
  pool jsonb,
  "studentCount" integer NOT NULL DEFAULT '0'
);
CREATE INDEX ON datasets (serial);

CREATE TABLE experiments (
  ${ROW},
  name text NOT NULL,
  question text NOT NULL,
  "datasetId" uuid NOT NULL REFERENCES datasets,
  "recipeName" text,
  settings jsonb,
  protocol text NOT NULL,
  seed integer NOT NULL,
  "isDemo" boolean NOT NULL DEFAULT false
);
CREATE INDEX ON experiments (serial);
CREATE INDEX ON experiments ("datasetId");

CREATE TABLE jobs (
  ${ROW},
  kind text NOT NULL,
  name text NOT NULL,
  "datasetId" uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  "experimentId" uuid REFERENCES experiments ON DELETE CASCADE,
  "dependencyIds" uuid[] NOT NULL,
  status text NOT NULL DEFAULT 'QUEUED',
  progress float8 NOT NULL DEFAULT '0',
  phase text,
  attempt integer NOT NULL DEFAULT '0',
  "lostInARow" integer NOT NULL DEFAULT '0',
  "stopCause" text,
  error text,
  "secretHash" text,
  "heartbeatAt" timestamptz,
  "readableFileIds" uuid[] NOT NULL DEFAULT '{}',
  "startedAt" timestamptz,
  "finishedAt" timestamptz,
  UNIQUE ("secretHash")
);
CREATE INDEX ON jobs (serial);
CREATE INDEX ON jobs ("datasetId");
CREATE INDEX ON jobs ("experimentId");
CREATE INDEX ON jobs (status);

CREATE TABLE students (
  ${ROW},
  "datasetId" uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  pseudonym text NOT NULL,
  "outsideName" text NOT NULL,
  rating integer,
  train jsonb NOT NULL,
  test jsonb NOT NULL
);
CREATE INDEX ON students (serial);
CREATE INDEX ON students ("datasetId");

CREATE TABLE adapters (
  ${ROW},
  name text NOT NULL,
  kind text NOT NULL,
  "experimentId" uuid NOT NULL REFERENCES experiments ON DELETE CASCADE,
  "jobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  "parentId" uuid REFERENCES adapters ON DELETE CASCADE,
  "studentId" uuid REFERENCES students ON DELETE CASCADE,
  weights jsonb NOT NULL,
  parameters bigint NOT NULL,
  records integer NOT NULL,
  steps integer NOT NULL,
  loss float8 NOT NULL
);
CREATE INDEX ON adapters (serial);
CREATE INDEX ON adapters ("experimentId");
CREATE INDEX ON adapters ("jobId");
CREATE INDEX ON adapters ("parentId");
CREATE INDEX ON adapters ("studentId");

CREATE TABLE users (
  ${ROW},
  name text NOT NULL,
  email text NOT NULL,
  role text NOT NULL,
  "passwordHash" text NOT NULL,
  UNIQUE (email)
);
CREATE INDEX ON users (serial);

CREATE TABLE tokens (
  ${ROW},
  kind text NOT NULL,
  "secretHash" text NOT NULL,
  name text NOT NULL,
  role text NOT NULL,
  "userId" uuid REFERENCES users ON DELETE CASCADE,
  "expiresAt" timestamptz,
  UNIQUE ("secretHash")
);
CREATE INDEX ON tokens (serial);
CREATE INDEX ON tokens ("userId");

CREATE TABLE simulators (
  ${ROW},
  "experimentId" uuid NOT NULL REFERENCES experiments ON DELETE CASCADE,
  name text NOT NULL,
  description text NOT NULL,
  family text NOT NULL,
  inputs text[],
  spec jsonb,
  UNIQUE ("experimentId", name)
);
CREATE INDEX ON simulators (serial);
CREATE INDEX ON simulators ("experimentId");

CREATE TABLE evaluation_runs (
  ${ROW},
  name text NOT NULL,
  "experimentId" uuid NOT NULL REFERENCES experiments ON DELETE CASCADE,
  "simulatorId" uuid NOT NULL REFERENCES simulators ON DELETE CASCADE,
  "jobId" uuid REFERENCES jobs ON DELETE CASCADE,
  "rescoresRunId" uuid REFERENCES evaluation_runs ON DELETE CASCADE,
  provenance text NOT NULL,
  protocol text NOT NULL,
  checker text,
  seed integer NOT NULL,
  metrics jsonb
);
CREATE INDEX ON evaluation_runs (serial);
CREATE INDEX ON evaluation_runs ("experimentId");
CREATE INDEX ON evaluation_runs ("simulatorId");
CREATE INDEX ON evaluation_runs ("jobId");
CREATE INDEX ON evaluation_runs ("rescoresRunId");

CREATE TABLE student_results (
  ${ROW},
  "runId" uuid NOT NULL REFERENCES evaluation_runs ON DELETE CASCADE,
  "studentId" uuid NOT NULL REFERENCES students ON DELETE CASCADE,
  predictions jsonb,
  "singleTurnRecords" integer,
  "guidedRecords" integer,
  "missingAnswers" integer NOT NULL DEFAULT '0',
  fidelity float8,
  responsiveness float8,
  "answerStated" float8,
  "answerWithheld" float8,
  "noGuidance" float8,
  "shuffledGuidance" float8,
  modes jsonb NOT NULL
);
CREATE INDEX ON student_results (serial);
CREATE INDEX ON student_results ("runId");
CREATE INDEX ON student_results ("studentId");

CREATE TABLE files (
  ${ROW},
  sha256 text NOT NULL,
  bytes bigint NOT NULL,
  name text,
  "jobId" uuid REFERENCES jobs ON DELETE SET NULL,
  attempt integer
);
CREATE INDEX ON files (serial);
CREATE INDEX ON files ("jobId");

CREATE TABLE guidance_modes (
  ${ROW},
  domain text NOT NULL,
  key text NOT NULL,
  name text NOT NULL,
  description text NOT NULL,
  "statesAnswer" boolean NOT NULL,
  "builtIn" boolean NOT NULL,
  UNIQUE (domain, key)
);
CREATE INDEX ON guidance_modes (serial);

CREATE TABLE curve_points (
  "jobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  name text NOT NULL,
  step integer NOT NULL,
  value float8 NOT NULL,
  PRIMARY KEY ("jobId", name, step)
);

CREATE TABLE log_lines (
  ${ROW},
  "jobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  attempt integer NOT NULL,
  message text NOT NULL
);
CREATE INDEX ON log_lines (serial);
CREATE INDEX ON log_lines ("jobId");

CREATE TABLE recipes (
  ${ROW},
  domain text NOT NULL,
  family text NOT NULL,
  name text NOT NULL,
  description text NOT NULL,
  settings jsonb NOT NULL,
  "builtIn" boolean NOT NULL,
  UNIQUE (domain, name)
);
CREATE INDEX ON recipes (serial);

CREATE TABLE invitations (
  ${ROW},
  "secretHash" text NOT NULL,
  role text NOT NULL,
  "userId" uuid REFERENCES users ON DELETE CASCADE,
  "expiresAt" timestamptz NOT NULL,
  UNIQUE ("secretHash")
);
CREATE INDEX ON invitations (serial);
CREATE INDEX ON invitations ("userId");
`,
);
