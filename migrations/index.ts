import { Experiments } from "./1798848000000-experiments.ts";
import { Studies } from "./1798851600000-studies.ts";
import { Endpoints } from "./1798858800000-endpoints.ts";

export const MIGRATIONS = [Experiments, Studies, Endpoints];
