import { Experiments } from "./1798848000000-experiments.ts";

export const MIGRATIONS = [Experiments];
