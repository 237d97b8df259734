import { z } from "zod";
import { type RegisterInput, type RegisterResult, registerResultSchema } from "../../core/commands/messages.ts";
import { Adapter } from "../adapters/adapter.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { Experiment } from "../experiments/experiment.ts";
import { findUploads } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import type { Lab } from "../lab.ts";
import { studentsOf } from "../students/student-service.ts";
import { Registration, statementSchema } from "./registration.ts";
import { storeAdapters } from "./store-adapters.ts";

/** One for each student of the largest dataset, and the pooled adapter. */
const MAX_UPLOADS = 10_001;

const requestSchema = statementSchema.extend({
  name: nameSchema.default("Register adapters"),
  uploadIds: z.array(z.uuid()).min(1).max(MAX_UPLOADS),
});

export async function registerAdapters(lab: Lab, experimentId: string, input: object): Promise<Job> {
  const { name, uploadIds, ...statement } = validated(requestSchema, input);
  const { datasetId } = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  await findUploads(lab.db, uploadIds);
  const { id } = await JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    if (statement.parentId) {
      const parent = await db.findOneBy(Adapter, { id: statement.parentId, experimentId, kind: "POOLED" });
      if (!parent?.baseModel)
        throw new Refusal("BAD_USER_INPUT", "The parent must be a pooled PEFT adapter of this experiment.", "parentId");
    }
    const imported = await db.findOneByOrFail(Job, { datasetId, kind: "IMPORT" });
    const job = await graph.add({ kind: "REGISTER_ADAPTERS", name, experimentId }, [imported]);
    await db.insert(Registration, { jobId: job.id, uploadIds: [...new Set(uploadIds)], statement });
    return job;
  });
  return lab.db.findOneByOrFail(Job, { id });
}

export const registerHandler: JobHandler<RegisterResult> = {
  weight: 2,
  result: registerResultSchema,

  async input(db, job): Promise<RegisterInput> {
    const { uploadIds, statement } = await db.findOneByOrFail(Registration, { jobId: job.id });
    const uploads = await findUploads(db, uploadIds);
    const parent = statement.parentId ? await db.findOneBy(Adapter, { id: statement.parentId }) : null;
    const students = await studentsOf(db, job.datasetId);
    return {
      files: uploads.map(({ name, id, sha256, bytes }) => ({ name, file: { id, sha256, bytes } })),
      domain: (await db.findOneByOrFail(Dataset, { id: job.datasetId })).domain,
      students: students.map(({ id, pseudonym, outsideName }) => ({ id, pseudonym, outsideName })),
      owner: statement.owner ?? null,
      baseModel: statement.baseModel ?? null,
      parentModel: parent?.baseModel ?? null,
    };
  },

  async save(db, job, { adapters }) {
    const { parentId = null, gpuHours = null } = (await db.findOneByOrFail(Registration, { jobId: job.id })).statement;
    await storeAdapters(db, job, adapters, { parentId, gpuHours });
  },
};
