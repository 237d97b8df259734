import { sqlMigration } from "./sql-migration.ts";

export const ReportedRuns = sqlMigration(
  "ReportedRuns1798920000000",
  `
ALTER TABLE command_runs ADD "reporterId" uuid REFERENCES simulators ON DELETE SET NULL;
CREATE INDEX ON command_runs ("reporterId");
UPDATE command_runs SET "reporterId" = simulator.id
FROM jobs job JOIN simulators simulator USING ("experimentId")
WHERE job.id = "jobId" AND job.status = 'SUCCEEDED' AND outputs ->> 'results' IS NOT NULL
  AND simulator.name = job.name || ' (reported)';
`,
);
