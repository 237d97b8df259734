import { ROW, sqlMigration } from "./sql-migration.ts";

export const Priors = sqlMigration(
  "Priors1798894800000",
  `
ALTER TABLE experiments ADD "priorIds" uuid[] NOT NULL DEFAULT '{}';

CREATE TABLE priors (
  ${ROW},
  name text NOT NULL,
  rating integer NOT NULL,
  file jsonb NOT NULL
);
CREATE INDEX ON priors (serial);

ALTER TABLE student_results
  ADD "topThree" float8,
  ADD "logLikelihood" float8,
  ADD breakdown jsonb NOT NULL DEFAULT '[]';
`,
);
