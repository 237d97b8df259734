/** What the server and a runner say to each other, whatever the kind of job. */
import { z } from "zod";

/** A file that the server holds. A job can read those in its input or its checkpoint, and those that it wrote. */
export const fileRefSchema = z.object({ id: z.uuid(), sha256: z.string(), bytes: z.number() });
export type FileRef = z.infer<typeof fileRefSchema>;

/** Sent at least once per heartbeat, even when empty: receiving it renews the job's lease. */
export const reportSchema = z.object({
  progress: z.object({ fraction: z.number().min(0).max(1), phase: z.string() }).optional(),
  logs: z.array(z.string()),
  points: z.array(z.object({ name: z.string(), step: z.int32(), value: z.number() })),
});
export type Report = z.infer<typeof reportSchema>;

export const beginningSchema = z.object({ secret: z.string().min(32) });

export const checkpointSchema = z.object({ state: z.union([z.looseObject({}), z.array(z.unknown())]) });

export const failureSchema = z.object({
  cause: z.enum(["BAD_INPUT", "ERROR", "OUT_OF_MEMORY", "LOST"]),
  message: z.string(),
});
export type Failure = z.infer<typeof failureSchema>;

export const HEARTBEAT_MS = 500;
