import { ROW, sqlMigration } from "./sql-migration.ts";

export const EngineScores = sqlMigration(
  "EngineScores1798891200000",
  `
CREATE TABLE engine_scores (
  ${ROW},
  hash text NOT NULL UNIQUE,
  centipawns integer[] NOT NULL
);
CREATE INDEX ON engine_scores (serial);
`,
);
