import { Router } from "express";
import type { Lab } from "../lab.ts";

export const PRIOR_ENTITIES = [];
export const PRIOR_RESOLVERS = [] as const;
export const priorRoutes = (_lab: Lab): Router => Router();
