import { Router } from "express";
import type { Lab } from "../lab.ts";

export const AUDIT_ENTITIES = [];
export const AUDIT_RESOLVERS = [] as const;
export const auditRoutes = (_lab: Lab): Router => Router();
