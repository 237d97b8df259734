import { Column, Entity, type EntityManager, ForeignKey, PrimaryColumn } from "typeorm";
import type { Report } from "../../core/jobs/protocol.ts";
import { Field, Float, Int, ObjectType } from "../graphql/decorators.ts";
import { Job } from "./job.ts";
import { storable } from "./log-line.ts";

@Entity("curve_points")
export class CurvePoint {
  @PrimaryColumn("uuid")
  @ForeignKey(() => Job, { onDelete: "CASCADE" })
  jobId!: string;

  @PrimaryColumn("text")
  name!: string;

  @PrimaryColumn("int")
  step!: number;

  @Column("float8")
  value!: number;
}

@ObjectType("One metric over a job's steps.")
export class Curve {
  jobId!: string;

  @Field(() => String, "The metric, such as `loss`.")
  name!: string;

  @Field(() => [Int], "The steps, in rising order.")
  steps!: number[];

  @Field(() => [Float], "The value at each of those steps.")
  values!: number[];
}

/** A step's latest value stands, so an attempt that resumes overwrites the steps that it repeats. */
export async function appendPoints(db: EntityManager, jobId: string, sent: Report["points"]): Promise<void> {
  if (sent.length === 0) return;
  const named = sent.map((point) => ({ ...point, name: storable(point.name) }));
  const points = [...new Map(named.map((point) => [`${point.step} ${point.name}`, point])).values()];
  await db.query(
    `INSERT INTO curve_points ("jobId", name, step, value)
     SELECT $1, * FROM unnest($2::text[], $3::int[], $4::float8[])
     ON CONFLICT ("jobId", name, step) DO UPDATE SET value = excluded.value`,
    [jobId, points.map(({ name }) => name), points.map(({ step }) => step), points.map(({ value }) => value)],
  );
}

export function readCurves(db: EntityManager, jobIds: string[]): Promise<Curve[]> {
  return db.query(
    `SELECT "jobId", name, json_agg(step ORDER BY step) AS steps, json_agg(value ORDER BY step) AS values
     FROM curve_points WHERE "jobId" = ANY($1) GROUP BY "jobId", name ORDER BY name`,
    [jobIds],
  );
}
