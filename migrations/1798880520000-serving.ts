import { ROW, sqlMigration } from "./sql-migration.ts";

export const Serving = sqlMigration(
  "Serving1798880520000",
  `
CREATE TABLE onnx_models (
  ${ROW},
  "experimentId" uuid NOT NULL REFERENCES experiments ON DELETE CASCADE,
  "jobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  "baseModel" text NOT NULL,
  files jsonb,
  UNIQUE ("experimentId", "baseModel")
);
CREATE INDEX ON onnx_models (serial);
CREATE INDEX ON onnx_models ("experimentId");
CREATE INDEX ON onnx_models ("jobId");
`,
);
