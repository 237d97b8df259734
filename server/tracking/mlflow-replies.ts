/** Our rows in MLflow's shapes. */
import { type Point, toJsonDouble } from "../../core/tracking/points.ts";
import type { RunSummary } from "./run-service.ts";
import type { TrackedExperiment } from "./tracked-run.ts";

/** This scheme sends uploads to this server, which refuses them. With none, the client writes to its own disk. */
const ARTIFACT_LOCATION = "mlflow-artifacts:/unsupported";

const listOf = (values: Record<string, string>): object[] =>
  Object.entries(values).map(([key, value]) => ({ key, value }));

export function experimentReply({ id, name, createdAt, tags }: TrackedExperiment): object {
  return {
    experiment_id: String(id),
    name,
    artifact_location: ARTIFACT_LOCATION,
    lifecycle_stage: "active",
    creation_time: createdAt.getTime(),
    last_update_time: createdAt.getTime(),
    tags: listOf(tags),
  };
}

export function runInfoReply(run: RunSummary): object {
  const id = run.id.replaceAll("-", "");
  return {
    run_id: id,
    run_uuid: id,
    run_name: run.name,
    experiment_id: String(run.experimentId),
    user_id: run.loggedBy,
    status: run.status === "SILENT" ? "RUNNING" : run.status,
    start_time: run.startTime,
    end_time: run.end ?? undefined,
    artifact_uri: ARTIFACT_LOCATION,
    lifecycle_stage: "active",
  };
}

export function runReply(run: RunSummary): object {
  const latest = Object.entries(run.latestPoints);
  return {
    info: runInfoReply(run),
    data: {
      metrics: latest.map(([key, [step, timestamp, value]]) => ({ key, value, timestamp, step })),
      params: Object.entries(run.paramValues).map(([key, values]) => ({ key, value: values.at(-1) })),
      tags: listOf(run.tagValues),
    },
  };
}

export function metricReply(key: string, { value, timestamp, step }: Point): object {
  return { key, value: toJsonDouble(value), timestamp, step };
}
