import { Router } from "express";
import type { Lab } from "../lab.ts";
import { ExperimentFileResolver } from "./file-resolver.ts";
import { Sweep } from "./sweep.ts";
import { SweepResolver } from "./sweep-resolver.ts";

export const SWEEP_ENTITIES = [Sweep];
export const SWEEP_RESOLVERS = [SweepResolver, ExperimentFileResolver] as const;
export const sweepRoutes = (_lab: Lab): Router => Router();
