import { Router } from "express";
import type { Lab } from "../lab.ts";

export const PLAYGROUND_ENTITIES = [];
export const PLAYGROUND_RESOLVERS = [] as const;
export const PLAYGROUND_HANDLERS = {};
export const playgroundRoutes = (_lab: Lab): Router => Router();
