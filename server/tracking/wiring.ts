import { TrackedBatch, TrackedChunk } from "./point-store.ts";
import { TrackedExperiment, TrackedRun } from "./tracked-run.ts";
import { JobTrackedRunsResolver, TrackedRunResolver } from "./tracked-run-resolver.ts";

export { trackingRoutes } from "./mlflow-routes.ts";
export const TRACKING_ENTITIES = [TrackedExperiment, TrackedRun, TrackedBatch, TrackedChunk];
export const TRACKING_RESOLVERS = [TrackedRunResolver, JobTrackedRunsResolver] as const;
