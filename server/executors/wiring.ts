import { Dispatch } from "./dispatch.ts";
import { ExecutorResolver, GpuResolver } from "./executor-resolver.ts";

export const EXECUTOR_ENTITIES = [Dispatch];
export const EXECUTOR_RESOLVERS = [ExecutorResolver, GpuResolver] as const;
