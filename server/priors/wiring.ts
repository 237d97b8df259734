import { Router } from "express";
import type { Lab } from "../lab.ts";
import { Prior } from "./prior.ts";
import { PriorResolver } from "./prior-resolver.ts";

export const PRIOR_ENTITIES = [Prior];
export const PRIOR_RESOLVERS = [PriorResolver] as const;
export const priorRoutes = (_lab: Lab): Router => Router();
