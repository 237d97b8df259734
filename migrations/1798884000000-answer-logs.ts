import { sqlMigration } from "./sql-migration.ts";

export const AnswerLogs = sqlMigration(
  "AnswerLogs1798884000000",
  `
ALTER TABLE datasets
  ADD COLUMN kind text NOT NULL DEFAULT 'RECORDS',
  ADD COLUMN "answerLog" jsonb;
`,
);
