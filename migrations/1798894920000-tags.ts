import { ROW, sqlMigration } from "./sql-migration.ts";

const METRICS = [
  "fidelity",
  "responsiveness",
  "topThree",
  "logLikelihood",
  "answerStated",
  "answerWithheld",
  "noGuidance",
  "shuffledGuidance",
];

export const Tags = sqlMigration(
  "Tags1798894920000",
  `
CREATE TABLE labels (
  ${ROW},
  "experimentId" uuid REFERENCES experiments ON DELETE CASCADE,
  "runId" uuid REFERENCES evaluation_runs ON DELETE CASCADE,
  "datasetId" uuid REFERENCES datasets ON DELETE CASCADE,
  tags text[] NOT NULL DEFAULT '{}',
  note text NOT NULL DEFAULT '',
  "archivedAt" timestamptz
);
CREATE INDEX ON labels (serial);
CREATE INDEX ON labels ("experimentId");
CREATE INDEX ON labels ("runId");
CREATE INDEX ON labels ("datasetId");

CREATE TABLE run_views (
  ${ROW},
  name text NOT NULL UNIQUE,
  columns text[] NOT NULL,
  search text NOT NULL,
  "where" text NOT NULL,
  "orderBy" text NOT NULL,
  archived text NOT NULL
);
CREATE INDEX ON run_views (serial);

CREATE TABLE audit_events (
  ${ROW},
  kind text NOT NULL,
  action text NOT NULL,
  outcome text NOT NULL,
  actor text,
  role text,
  "userId" uuid,
  "tokenId" uuid,
  ids uuid[] NOT NULL,
  choices text[] NOT NULL
);
CREATE INDEX ON audit_events (serial);

-- The cost keeps the planner on the indexes below, as reading a run's metrics means decompressing them.
CREATE FUNCTION run_mean(metrics jsonb, metric text) RETURNS float8 LANGUAGE plpgsql IMMUTABLE COST 1000
  AS $$ BEGIN RETURN coalesce(CAST(metrics -> metric ->> 'mean' AS float8), '-Infinity'); END $$;
${METRICS.map((metric) => `CREATE INDEX "evaluation_runs_${metric}_idx" ON evaluation_runs (run_mean(metrics, '${metric}'), serial);`).join("\n")}

-- Lists scan this table, so a run's metrics are kept out of its row.
ALTER TABLE evaluation_runs SET (toast_tuple_target = 256);
`,
);
