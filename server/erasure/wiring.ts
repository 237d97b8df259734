import { Router } from "express";
import type { Lab } from "../lab.ts";

export const ERASURE_ENTITIES = [];
export const ERASURE_RESOLVERS = [] as const;
export const ERASURE_HANDLERS = {};
export const erasureRoutes = (_lab: Lab): Router => Router();
