import { ROW, sqlMigration } from "./sql-migration.ts";

export const Studies = sqlMigration(
  "Studies1798851600000",
  `
CREATE TABLE studies (
  ${ROW},
  "experimentId" uuid REFERENCES experiments ON DELETE SET NULL,
  state text NOT NULL DEFAULT 'DRAFT',
  name text NOT NULL,
  instructions text NOT NULL,
  "studentProfile" text NOT NULL,
  rubric jsonb NOT NULL,
  "ratersPerItem" integer NOT NULL,
  "itemsPerAnnotator" integer NOT NULL,
  "attentionCheckEvery" integer NOT NULL,
  "holdMinutes" float8 NOT NULL,
  seed integer NOT NULL,
  "unblindedEarlyAt" timestamptz,
  "isDemo" boolean NOT NULL DEFAULT false
);
CREATE INDEX ON studies (serial);
CREATE INDEX ON studies ("experimentId");

CREATE TABLE annotators (
  ${ROW},
  "studyId" uuid NOT NULL REFERENCES studies ON DELETE CASCADE,
  number integer NOT NULL,
  label text NOT NULL,
  "tokenId" uuid REFERENCES tokens ON DELETE SET NULL,
  "userId" uuid REFERENCES users ON DELETE SET NULL,
  "isLead" boolean NOT NULL DEFAULT false,
  "isImported" boolean NOT NULL DEFAULT false,
  "expiresAt" timestamptz,
  "startedAt" timestamptz,
  "chessRating" integer,
  UNIQUE ("studyId", "userId"),
  UNIQUE ("studyId", number)
);
CREATE INDEX ON annotators (serial);
CREATE INDEX ON annotators ("studyId");
CREATE INDEX ON annotators ("tokenId");
CREATE INDEX ON annotators ("userId");

CREATE TABLE conditions (
  ${ROW},
  "studyId" uuid NOT NULL REFERENCES studies ON DELETE CASCADE,
  name text NOT NULL,
  source text NOT NULL,
  UNIQUE ("studyId", name)
);
CREATE INDEX ON conditions (serial);
CREATE INDEX ON conditions ("studyId");

CREATE TABLE study_positions (
  ${ROW},
  "studyId" uuid NOT NULL REFERENCES studies ON DELETE CASCADE,
  label text NOT NULL,
  fen text NOT NULL,
  "wrongMove" text NOT NULL,
  "betterMove" text,
  "isSynthetic" boolean NOT NULL,
  UNIQUE ("studyId", label)
);
CREATE INDEX ON study_positions (serial);
CREATE INDEX ON study_positions ("studyId");

CREATE TABLE study_items (
  ${ROW},
  "studyId" uuid NOT NULL REFERENCES studies ON DELETE CASCADE,
  "positionId" uuid NOT NULL REFERENCES study_positions ON DELETE CASCADE,
  "conditionId" uuid REFERENCES conditions ON DELETE CASCADE,
  expected jsonb,
  number integer NOT NULL DEFAULT '0',
  mode text,
  sentences text[] NOT NULL,
  UNIQUE ("positionId", "conditionId")
);
CREATE INDEX ON study_items (serial);
CREATE INDEX ON study_items ("studyId");
CREATE INDEX ON study_items ("positionId");
CREATE INDEX ON study_items ("conditionId");

CREATE TABLE assignments (
  ${ROW},
  "studyId" uuid NOT NULL REFERENCES studies ON DELETE CASCADE,
  "itemId" uuid NOT NULL REFERENCES study_items ON DELETE CASCADE,
  "annotatorId" uuid NOT NULL REFERENCES annotators ON DELETE CASCADE,
  number integer NOT NULL,
  status text NOT NULL,
  "heldUntil" timestamptz,
  draft jsonb,
  answers jsonb,
  "skipReason" text,
  seconds float8,
  "submittedAt" timestamptz,
  corrections integer NOT NULL DEFAULT '0',
  UNIQUE ("annotatorId", number),
  UNIQUE ("annotatorId", "itemId")
);
CREATE INDEX ON assignments (serial);
CREATE INDEX ON assignments ("studyId");
CREATE INDEX ON assignments ("itemId");
CREATE INDEX ON assignments ("annotatorId");

CREATE TABLE study_events (
  ${ROW},
  "studyId" uuid NOT NULL REFERENCES studies ON DELETE CASCADE,
  actor text NOT NULL,
  action text NOT NULL
);
CREATE INDEX ON study_events (serial);
CREATE INDEX ON study_events ("studyId");

CREATE TABLE tutors (
  ${ROW},
  name text NOT NULL,
  description text NOT NULL,
  mode text NOT NULL,
  UNIQUE (name)
);
CREATE INDEX ON tutors (serial);
`,
);
