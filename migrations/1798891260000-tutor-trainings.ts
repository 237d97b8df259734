import { ROW, sqlMigration } from "./sql-migration.ts";

export const TutorTrainings = sqlMigration(
  "TutorTrainings1798891260000",
  `
CREATE TABLE tutor_trainings (
  ${ROW},
  "experimentId" uuid NOT NULL REFERENCES experiments ON DELETE CASCADE,
  "adapterId" uuid,
  "studyId" uuid REFERENCES studies ON DELETE SET NULL,
  name text NOT NULL,
  "recipeName" text NOT NULL,
  settings jsonb NOT NULL,
  seed integer NOT NULL,
  endpoint text,
  episodes jsonb,
  gates jsonb,
  auditor jsonb,
  "isDemo" boolean NOT NULL DEFAULT false
);
CREATE INDEX ON tutor_trainings (serial);
CREATE INDEX ON tutor_trainings ("experimentId");
CREATE INDEX ON tutor_trainings ("studyId");

ALTER TABLE jobs ADD "tutorTrainingId" uuid REFERENCES tutor_trainings ON DELETE CASCADE;
CREATE INDEX ON jobs ("tutorTrainingId");

CREATE TABLE tutor_conditions (
  ${ROW},
  "trainingId" uuid NOT NULL REFERENCES tutor_trainings ON DELETE CASCADE,
  name text NOT NULL,
  "trainJobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  "checkJobId" uuid NOT NULL REFERENCES jobs ON DELETE CASCADE,
  trained jsonb
);
CREATE INDEX ON tutor_conditions (serial);
CREATE INDEX ON tutor_conditions ("trainingId");
CREATE INDEX ON tutor_conditions ("trainJobId");
CREATE INDEX ON tutor_conditions ("checkJobId");

CREATE TABLE tutor_results (
  ${ROW},
  "conditionId" uuid NOT NULL REFERENCES tutor_conditions ON DELETE CASCADE,
  "studentId" uuid NOT NULL REFERENCES students ON DELETE CASCADE,
  rollouts jsonb NOT NULL,
  positions integer NOT NULL,
  means jsonb NOT NULL
);
CREATE INDEX ON tutor_results (serial);
CREATE INDEX ON tutor_results ("conditionId");
CREATE INDEX ON tutor_results ("studentId");
`,
);
