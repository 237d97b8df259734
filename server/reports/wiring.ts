import { Router } from "express";
import type { Lab } from "../lab.ts";

export const REPORT_ENTITIES = [];
export const REPORT_RESOLVERS = [] as const;
export const reportRoutes = (_lab: Lab): Router => Router();
