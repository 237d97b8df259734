/** What MLflow's clients send: protocol buffers as JSON, where a 64-bit number may come as text. */
import { z } from "zod";
import { POINT_BYTES, unpack } from "../../core/tracking/points.ts";

export const MAX_REQUEST_BYTES = 4 << 20;
const MAX_KEY_CHARACTERS = 250;
const MAX_NAME_CHARACTERS = 500;
const MAX_VALUE_CHARACTERS = 8000;
const MAX_POINTS_PER_BATCH = 10_000;
const MAX_ENTRIES_PER_BATCH = 1000;
const MAX_POINTS_PER_PAGE = 250_000;
const MAX_RUNS_PER_PAGE = 1000;
const LATEST_DATE = 8.64e15;

/** What PostgreSQL's text and JSON cannot hold. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;
const storable = (text: string): string => text.replace(UNSTORABLE, "\uFFFD");

/** Cut and not refused: the client logs in the background, where a refusal would lose the whole batch unnoticed. */
function cut(text: string): string {
  const isLong = text.length > MAX_VALUE_CHARACTERS;
  return storable(isLong ? `${text.slice(0, MAX_VALUE_CHARACTERS)}… (cut from ${text.length} characters)` : text);
}

const digits = z.string().regex(/^-?\d+$/);
const integer = z.union([z.int(), digits.transform(Number).pipe(z.int())], "expected a whole number within ±2^53");
const time = integer.refine((value) => Math.abs(value) <= LATEST_DATE, "expected milliseconds since 1970");
const double = z.union(
  [z.number(), z.enum(["NaN", "Infinity", "-Infinity"]).transform(Number)],
  'expected a number, "NaN", "Infinity" or "-Infinity"',
);
const key = z.string().min(1).max(MAX_KEY_CHARACTERS).overwrite(storable);
const text = z.string().overwrite(cut);
const experimentName = z.string().min(1).max(MAX_NAME_CHARACTERS).overwrite(storable);
const pageSize = (most: number): z.ZodType<number> =>
  integer
    .refine((size) => size > 0, "expected 1 or more")
    .transform((size) => Math.min(size, most))
    .default(most);

/** An id of another form is no fault of the request. It names nothing. */
const runId = z
  .string()
  .overwrite((id) => id.replaceAll("-", ""))
  .overwrite((id) => (/^[\da-f]{32}$/i.test(id) ? id : "0".repeat(32)));
const experimentId = z.union([z.string(), z.int()]).transform((id) => (/^\d{1,9}$/.test(`${id}`) ? Number(id) : -1));

export interface Entry<Value> {
  key: string;
  value: Value;
}
const entry = z.object({ key, value: text.default("") });
const entries = z.array(entry).max(MAX_ENTRIES_PER_BATCH).default([]);
const metric = z.object({ key, value: double, timestamp: integer, step: integer.default(0) });
const ofRun = z.object({ run_id: runId });

export const REQUESTS = {
  newExperiment: z.object({
    name: experimentName,
    tags: entries,
    artifact_location: z.literal("", "StudentSim Lab stores no artifacts, so leave this out").optional(),
  }),
  experimentById: z.object({ experiment_id: experimentId }),
  experimentByName: z.object({ experiment_name: experimentName }),
  newRun: z.object({
    experiment_id: experimentId.default(0),
    run_name: text.optional(),
    start_time: time.optional(),
    tags: entries,
  }),
  run: ofRun,
  runUpdate: ofRun.extend({
    status: z.enum(["SCHEDULED", "RUNNING", "FINISHED", "FAILED", "KILLED"]).optional(),
    end_time: time.optional(),
    run_name: text.optional(),
  }),
  batch: ofRun.extend({
    metrics: z.array(metric).max(MAX_POINTS_PER_BATCH).default([]),
    params: entries,
    tags: entries,
  }),
  metric: ofRun.extend(metric.shape),
  entry: ofRun.extend(entry.shape),
  history: ofRun.extend({
    metric_key: key,
    max_results: pageSize(MAX_POINTS_PER_PAGE),
    /** The last point of the page before, so that points logged in between shift nothing. */
    page_token: z
      .string()
      .transform((token) => Buffer.from(token, "base64url"))
      .refine(({ length }) => length === 0 || length === POINT_BYTES, "not a token of this list")
      .transform((bytes) => unpack(bytes).at(0))
      .optional(),
  }),
  search: z.object({
    experiment_ids: z.array(experimentId).max(1000).default([]),
    filter: z.string().max(MAX_VALUE_CHARACTERS).default(""),
    order_by: z.array(z.string().max(MAX_NAME_CHARACTERS)).max(20).default([]),
    run_view_type: z.enum(["ACTIVE_ONLY", "DELETED_ONLY", "ALL"]).optional(),
    max_results: pageSize(MAX_RUNS_PER_PAGE),
    page_token: z
      .string()
      .regex(/^\d{0,9}$/, "not a token of this list")
      .transform(Number)
      .default(0),
  }),
};

export type NewRun = z.output<typeof REQUESTS.newRun>;
export type RunUpdate = z.output<typeof REQUESTS.runUpdate>;
export type Logged = z.output<typeof REQUESTS.batch>;
export type RunSearch = z.output<typeof REQUESTS.search>;
