import { Router } from "express";
import type { Lab } from "../lab.ts";

export const SWEEP_ENTITIES = [];
export const SWEEP_RESOLVERS = [] as const;
export const sweepRoutes = (_lab: Lab): Router => Router();
