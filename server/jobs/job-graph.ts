import type { EntityManager } from "typeorm";
import type { Placement } from "../executors/placement.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Job } from "./job.ts";
import type { JobChange } from "./job-events.ts";
import type { JobStatus } from "./job-status.ts";
import { appendLog } from "./log-line.ts";

/**
 * The statuses that each status may be reached from. BLOCKED follows from the others: see `settle`. A job is still
 * QUEUED while its executor has it waiting, so an attempt can end there too. One that reuses a result never runs.
 */
const REACHED_FROM = {
  RUNNING: ["QUEUED"],
  QUEUED: ["QUEUED", "RUNNING", "FAILED", "CANCELLED"],
  SUCCEEDED: ["RUNNING", "QUEUED"],
  SKIPPED: ["QUEUED"],
  FAILED: ["RUNNING", "QUEUED"],
  CANCELLED: ["RUNNING", "QUEUED", "BLOCKED"],
} satisfies Partial<Record<JobStatus, JobStatus[]>>;

export const canBecome = (job: Job, status: keyof typeof REACHED_FROM): boolean =>
  (REACHED_FROM[status] as JobStatus[]).includes(job.status);

/** One transaction on the jobs of one dataset. No dependency crosses datasets, so locking its row orders them all. */
export class JobGraph {
  private readonly changed: JobChange[] = [];

  private constructor(
    readonly db: EntityManager,
    private readonly datasetId: string,
  ) {}

  static async change<Result>(
    lab: Lab,
    datasetId: string,
    work: (graph: JobGraph) => Promise<Result>,
  ): Promise<Result> {
    const [graph, result] = await lab.db.transaction(async (db) => {
      await db.sql`SELECT 1 FROM datasets WHERE id = ${datasetId} FOR NO KEY UPDATE`;
      const graph = new JobGraph(db, datasetId);
      const result = await work(graph);
      await graph.settle();
      return [graph, result] as const;
    });
    lab.jobEvents.statusChanged(graph.changed);
    return result;
  }

  async add(
    fields: Pick<Job, "kind" | "name" | "experimentId"> &
      Partial<Placement & Pick<Job, "tracingId" | "tutorTrainingId">>,
    dependencies: Job[] = [],
  ): Promise<Job> {
    const dependencyIds = dependencies.map(({ id }) => id);
    const job = await this.db.save(this.db.create(Job, { ...fields, datasetId: this.datasetId, dependencyIds }));
    this.changed.push(job);
    return job;
  }

  async find(id: string): Promise<Job> {
    return found(await this.db.findOneBy(Job, { id }), "job");
  }

  /** `job` must have been read in this transaction. */
  async move(job: Job, status: keyof typeof REACHED_FROM, fields: Partial<Job>, log?: string): Promise<Job> {
    if (!canBecome(job, status)) {
      throw new Refusal("CONFLICT", `A ${job.status.toLowerCase()} job cannot become ${status.toLowerCase()}.`);
    }
    const finishedAt = status === "RUNNING" || status === "QUEUED" ? null : new Date();
    const update = { status, finishedAt, secretHash: null, dispatchId: null, phase: null, ...fields };
    await this.db.update(Job, job.id, update);
    Object.assign(job, update);
    if (log) await appendLog(this.db, job, [log]);
    this.changed.push(job);
    return job;
  }

  /** Blocks whatever waits, however indirectly, on a job that failed or was cancelled, and frees the rest. */
  private async settle(): Promise<void> {
    const flipped = await this.db.sql<JobChange[]>`
      WITH RECURSIVE stuck AS (
        SELECT id FROM jobs WHERE "datasetId" = ${this.datasetId} AND status IN ('FAILED', 'CANCELLED')
        UNION
        SELECT job.id FROM jobs job JOIN stuck ON stuck.id = ANY(job."dependencyIds")
        WHERE job."datasetId" = ${this.datasetId}
      ), flipped AS (
        UPDATE jobs SET status = CASE status WHEN 'QUEUED' THEN 'BLOCKED' ELSE 'QUEUED' END
        WHERE "datasetId" = ${this.datasetId} AND status IN ('QUEUED', 'BLOCKED')
          AND (status = 'BLOCKED') <> (id IN (SELECT id FROM stuck))
        RETURNING id, "datasetId", "experimentId", "tracingId", kind, status, attempt
      )
      SELECT * FROM flipped`;
    this.changed.push(...flipped);
  }
}
