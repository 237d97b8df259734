import { Router } from "express";
import {
  DatasetVersionResolver,
  StaleAdapterResolver,
  StaleExperimentResolver,
  StudentVersionResolver,
} from "../datasets/version-resolver.ts";
import type { Lab } from "../lab.ts";
import { LichessAccount } from "../lichess/lichess-account.ts";
import { LichessResolver } from "../lichess/lichess-resolver.ts";
import { StudentRecordResolver } from "../students/record-resolver.ts";
import { PlaygroundResolver } from "./playground-resolver.ts";

export const PLAYGROUND_ENTITIES = [LichessAccount];
export const PLAYGROUND_RESOLVERS = [
  DatasetVersionResolver,
  LichessResolver,
  PlaygroundResolver,
  StaleAdapterResolver,
  StaleExperimentResolver,
  StudentRecordResolver,
  StudentVersionResolver,
] as const;
export const playgroundRoutes = (_lab: Lab): Router => Router();
