/** What scripts do to runs. Each is one statement, whose `$1` is the caller's secret. */
import { randomUUID } from "node:crypto";
import { DatabaseError } from "pg";
import { groupBy } from "../../core/collections.ts";
import { comparePoints, type Point, toJsonDouble } from "../../core/tracking/points.ts";
import { Refusal } from "../graphql/errors.ts";
import { type Caller, callerWho, RUN_IS_IN_REACH, rowFor } from "./caller.ts";
import type { Entry, Logged, NewRun, RunUpdate } from "./mlflow-requests.ts";
import { gatherIfDue, type Loose, toBatch } from "./point-store.ts";
import { endOfRun, statusOfRun } from "./run-status.ts";
import { MAX_SUMMARY_BYTES, type TrackedRun } from "./tracked-run.ts";

const NAME_TAG = "mlflow.runName";
const CHECK_VIOLATION = "23514";

export const SUMMARY = `run.id, run."experimentId", run.name, run."loggedBy", run."startTime", run."latestPoints",
  run."paramValues", run."tagValues", ${statusOfRun("run")} AS status, ${endOfRun("run")} AS end`;
export type RunSummary = Pick<
  TrackedRun,
  | "id"
  | "experimentId"
  | "name"
  | "loggedBy"
  | "startTime"
  | "latestPoints"
  | "paramValues"
  | "tagValues"
  | "status"
  | "end"
>;

/** A later attempt that writes to its job's run takes it over. */
const HEARD = `"heardAt" = now(), attempt = coalesce(caller.attempt, run.attempt)`;

const CREATE = `
  INSERT INTO tracked_runs AS run (id, "experimentId", name, "startTime", "tagValues", "loggedBy", "jobId", attempt)
  SELECT $2, experiment.id, $4, $5, $6, caller.name, caller."jobId", caller.attempt
  FROM ${callerWho("write")}, tracked_experiments experiment WHERE experiment.id = $3
  RETURNING ${SUMMARY}`;

const READ = `SELECT ${SUMMARY} FROM ${callerWho("read")}, tracked_runs run WHERE run.id = $2 AND ${RUN_IS_IN_REACH}`;

const UPDATE = `
  UPDATE tracked_runs run SET ${HEARD},
    "reportedStatus" = coalesce($3, "reportedStatus"),
    "endTime" = CASE WHEN $3 = 'RUNNING' THEN NULL ELSE coalesce($4, "endTime") END,
    name = coalesce($5, run.name),
    "tagValues" = "tagValues" || jsonb_strip_nulls(jsonb_build_object('${NAME_TAG}', $5))
  FROM ${callerWho("write")} WHERE run.id = $2 AND ${RUN_IS_IN_REACH}
  RETURNING ${SUMMARY}`;

// Joining null to JSON gives null, so each `coalesce` leaves a column that has no news as it lies on disk.
const LOG = `
  WITH logged AS (
    UPDATE tracked_runs run SET ${HEARD},
      "looseBatches" = "looseBatches" + sign($3::int),
      "loosePoints" = "loosePoints" + $3,
      "latestPoints" = coalesce("latestPoints" || (
        SELECT jsonb_object_agg(key, value) FROM jsonb_each($7) WHERE value > coalesce("latestPoints" -> key, '[0]')
      ), "latestPoints"),
      "paramValues" = coalesce("paramValues" || (
        SELECT jsonb_object_agg(key, coalesce("paramValues" -> key, '[]') || value) FROM jsonb_each($8)
        WHERE value IS DISTINCT FROM "paramValues" -> key -> -1
      ), "paramValues"),
      "tagValues" = coalesce("tagValues" || $9::jsonb, "tagValues"),
      name = coalesce(nullif($9 ->> '${NAME_TAG}', ''), run.name)
    FROM ${callerWho("write")} WHERE run.id = $2 AND ${RUN_IS_IN_REACH}
    RETURNING run.id, "looseBatches", "loosePoints"
  ), batch AS (
    INSERT INTO tracked_batches ("runId", number, metrics, counts, points)
    SELECT id, "looseBatches", $4, $5, $6 FROM logged WHERE $3 > 0
  )
  SELECT * FROM logged`;

export function asJson(entries: Entry<unknown>[]): string | null {
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries.map(({ key, value }) => [key, value]))) : null;
}

async function write<Result>(
  caller: Caller,
  about: "run" | "experiment",
  sql: string,
  values: unknown[],
): Promise<Result> {
  try {
    return await rowFor<Result>(caller, { access: "write", about, sql }, values);
  } catch (error) {
    if (!(error instanceof DatabaseError && error.code === CHECK_VIOLATION)) throw error;
    const limit = `A run holds ${MAX_SUMMARY_BYTES} bytes each of params, tags and latest metric values.`;
    throw new Refusal("TOO_COSTLY", `${limit} Nothing of this request was stored.`);
  }
}

export function createRun(caller: Caller, { experiment_id, run_name, start_time, tags }: NewRun): Promise<RunSummary> {
  const id = randomUUID();
  const name = run_name || tags.findLast(({ key }) => key === NAME_TAG)?.value || `run-${id.slice(0, 8)}`;
  const named = asJson([...tags, { key: NAME_TAG, value: name }]);
  return write(caller, "experiment", CREATE, [id, experiment_id, name, start_time ?? Date.now(), named]);
}

export function readRun(caller: Caller, id: string): Promise<RunSummary> {
  return rowFor(caller, { access: "read", about: "run", sql: READ }, [id]);
}

export function updateRun(caller: Caller, { run_id, status, end_time, run_name }: RunUpdate): Promise<RunSummary> {
  return write(caller, "run", UPDATE, [run_id, status, end_time, run_name || null]);
}

function latestOf(points: Point[]): TrackedRun["latestPoints"][string] {
  const { step, timestamp, value } = points.reduce((one, other) => (comparePoints(one, other) > 0 ? one : other));
  return [step, timestamp, toJsonDouble(value)];
}

export async function log(caller: Caller, id: string, logged: Partial<Logged>): Promise<void> {
  const { metrics = [], params = [], tags = [] } = logged;
  const byMetric = groupBy(metrics, ({ key }) => key);
  const batch = toBatch(byMetric);
  const latest = [...byMetric].map(([key, points]) => ({ key, value: latestOf(points) }));
  const points = [metrics.length, batch.metrics, batch.counts, batch.points];
  const loose = await write<Loose>(caller, "run", LOG, [id, ...points, ...[latest, params, tags].map(asJson)]);
  await gatherIfDue(caller.db, loose);
}
