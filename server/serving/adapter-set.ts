import { type EntityManager, IsNull, Not } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import type { ServedStudent } from "../../core/endpoints/served.ts";
import { Adapter } from "../adapters/adapter.ts";
import { Field, ID, Int, ObjectType } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";

export const adapterSetPath = (jobId: string): string => `/exports/adapter-sets/${jobId}.tar`;

@ObjectType("The students' adapters of a language model that one job trained or registered.")
export class AdapterSet {
  @Field(() => ID, "That job.")
  jobId!: string;

  @Field(() => String, "That job's name.")
  name!: string;

  @Field(() => String, "The model that they adapt.")
  baseModel!: string;

  @Field(() => Int, "How many students have one.")
  students!: number;

  @Field(() => String, "A lead's download: a PEFT folder for each student, and a `serve.sh` that starts vLLM on them.")
  path!: string;

  adapters!: Adapter[];
}

export async function adapterSetsOf(db: EntityManager, experimentId: string): Promise<AdapterSet[]> {
  const where = { experimentId, kind: "STUDENT", baseModel: Not(IsNull()) } as const;
  const byJob = groupBy(await db.find(Adapter, { where, order: { serial: "ASC" } }), ({ jobId }) => jobId);
  const sets: AdapterSet[] = [];
  for (const [jobId, adapters] of byJob) {
    const { name } = await db.findOneByOrFail(Job, { id: jobId });
    const baseModel = found(adapters[0].baseModel, "base model");
    sets.push({ jobId, name, baseModel, students: adapters.length, path: adapterSetPath(jobId), adapters });
  }
  return sets;
}

export function asServed({ studentId, name, weights }: Adapter): ServedStudent {
  return { id: found(studentId, "student"), pseudonym: name, weights: weights.sha256 };
}
