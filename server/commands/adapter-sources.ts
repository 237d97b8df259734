/** A job's PEFT adapters go together: they are handed to a command, or evaluated, as one set. */
import { type EntityManager, In, IsNull, Not } from "typeorm";
import type { Stage } from "../../core/commands/declaration.ts";
import { Adapter } from "../adapters/adapter.ts";
import { Refusal } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { CommandRun } from "./command-run.ts";

export const KIND_OF_STAGE = { pooled: "POOLED", students: "STUDENT" } as const;

const UNKNOWN_TRAINING =
  "Its adapters come from training done elsewhere. We cannot know what they were trained on, and that may include these test records.";

/** Those that have stored such adapters, and the commands that are yet to. The newest is first. */
async function sourcesOf(db: EntityManager, experimentId: string, stage: Stage): Promise<Job[]> {
  const jobs = await db.find(Job, { where: { experimentId }, order: { serial: "DESC" } });
  const stored = await db.find(Adapter, {
    select: { jobId: true },
    where: { experimentId, kind: KIND_OF_STAGE[stage], baseModel: Not(IsNull()) },
  });
  const unfinished = jobs.filter(({ status }) => status === "QUEUED" || status === "RUNNING").map(({ id }) => id);
  const promised = (await db.findBy(CommandRun, { jobId: In(unfinished) })).filter(
    ({ outputs }) => outputs.adapters === stage,
  );
  const ids = new Set([...stored, ...promised].map(({ jobId }) => jobId));
  return jobs.filter(({ id }) => ids.has(id));
}

/** The job that was named, or else the newest. `field` is the argument that names it. */
export async function adapterSource(
  db: EntityManager,
  experimentId: string,
  stage: Stage,
  { jobId, field }: { jobId: string | undefined; field: string },
): Promise<Job> {
  const source = (await sourcesOf(db, experimentId, stage)).find(({ id }) => !jobId || id === jobId);
  if (source) return source;
  const what = stage === "pooled" ? "a pooled PEFT adapter" : "students' PEFT adapters";
  const message = jobId
    ? `That job has not stored ${what} in this experiment, and is not a command that is about to.`
    : `This needs ${what}. Train or register them in this experiment first.`;
  throw new Refusal("CONFLICT", message, field);
}

/** What must be read with any score of a job's adapters: that they are, or were continued from, registered ones. */
export async function warningFor(db: EntityManager, jobId: string | null): Promise<string | null> {
  if (!jobId) return null;
  if (await db.existsBy(Job, { id: jobId, kind: "REGISTER_ADAPTERS" })) return UNKNOWN_TRAINING;
  return warningFor(db, (await db.findOneBy(CommandRun, { jobId }))?.adaptersJobId ?? null);
}
