import { ROW, sqlMigration } from "./sql-migration.ts";

export const DatasetVersions = sqlMigration(
  "DatasetVersions1798894980000",
  `
ALTER TABLE datasets
  ADD "seriesId" uuid NOT NULL DEFAULT gen_random_uuid(),
  ADD version integer NOT NULL DEFAULT 1;
CREATE INDEX ON datasets ("seriesId");

CREATE TABLE lichess_accounts (
  ${ROW},
  "datasetId" uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  username text NOT NULL,
  filter jsonb NOT NULL,
  "uploadIds" uuid[] NOT NULL DEFAULT '{}',
  "latestGameTime" double precision
);
CREATE INDEX ON lichess_accounts (serial);
CREATE INDEX ON lichess_accounts ("datasetId");
`,
);
