import { Experiments } from "./1798848000000-experiments.ts";
import { Studies } from "./1798851600000-studies.ts";
import { Endpoints } from "./1798858800000-endpoints.ts";
import { Executors } from "./1798880400000-executors.ts";
import { LanguageModels } from "./1798880460000-language-models.ts";
import { Serving } from "./1798880520000-serving.ts";
import { Commands } from "./1798880580000-commands.ts";
import { Tracking } from "./1798880640000-tracking.ts";
import { AnswerLogs } from "./1798884000000-answer-logs.ts";
import { Tracing } from "./1798884060000-tracing.ts";
import { EngineScores } from "./1798891200000-engine-scores.ts";
import { TutorTrainings } from "./1798891260000-tutor-trainings.ts";
import { Priors } from "./1798894800000-priors.ts";
import { Sweeps } from "./1798894860000-sweeps.ts";
import { Tags } from "./1798894920000-tags.ts";
import { DatasetVersions } from "./1798894980000-dataset-versions.ts";
import { Erasure } from "./1798895040000-erasure.ts";
import { Indexes } from "./1798898400000-indexes.ts";
import { ReportedRuns } from "./1798920000000-reported-runs.ts";

export const MIGRATIONS = [
  Experiments,
  Studies,
  Endpoints,
  Executors,
  LanguageModels,
  Serving,
  Commands,
  Tracking,
  AnswerLogs,
  Tracing,
  EngineScores,
  TutorTrainings,
  Priors,
  Sweeps,
  Tags,
  DatasetVersions,
  Erasure,
  Indexes,
  ReportedRuns,
];
