import { ROW, sqlMigration } from "./sql-migration.ts";

export const Endpoints = sqlMigration(
  "Endpoints1798858800000",
  `
CREATE TABLE endpoint_usages (
  ${ROW},
  "jobId" uuid NOT NULL UNIQUE REFERENCES jobs ON DELETE CASCADE,
  endpoint text NOT NULL,
  model text NOT NULL,
  "spendingCap" float8,
  requests float8 NOT NULL DEFAULT '0',
  "cachedReplies" float8 NOT NULL DEFAULT '0',
  "inputTokens" float8 NOT NULL DEFAULT '0',
  "outputTokens" float8 NOT NULL DEFAULT '0',
  cost float8 NOT NULL DEFAULT '0',
  "unconfirmedCost" float8 NOT NULL DEFAULT '0'
);
CREATE INDEX ON endpoint_usages (serial);
CREATE INDEX ON endpoint_usages ("jobId");

CREATE TABLE cached_replies (
  ${ROW},
  "datasetId" uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  hash text NOT NULL,
  reply text NOT NULL,
  UNIQUE (hash, "datasetId")
);
CREATE INDEX ON cached_replies (serial);
CREATE INDEX ON cached_replies ("datasetId");

CREATE TABLE guidance_rewrites (
  ${ROW},
  "datasetId" uuid NOT NULL UNIQUE REFERENCES datasets ON DELETE CASCADE,
  "originalId" uuid REFERENCES datasets ON DELETE SET NULL,
  plan jsonb NOT NULL
);
CREATE INDEX ON guidance_rewrites (serial);
CREATE INDEX ON guidance_rewrites ("datasetId");
CREATE INDEX ON guidance_rewrites ("originalId");
`,
);
