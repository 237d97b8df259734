import { Column, Entity, Unique } from "typeorm";
import { z } from "zod";
import { baseModelSchema } from "../../core/language-models/recipe.ts";
import { References, Row } from "../database/row.ts";
import { Job } from "../jobs/job.ts";

/** What the person who registers adapters says of them. None of it can be checked. */
export const statementSchema = z.object({
  owner: z.string().trim().min(1).max(200).optional(),
  baseModel: baseModelSchema.optional(),
  parentId: z.uuid().optional(),
  datasetHash: z
    .string()
    .regex(/^[0-9a-f]{64}$/, "give 64 hexadecimal digits in lower case")
    .optional(),
  recipeName: z.string().trim().min(1).max(200).optional(),
  seed: z.int32().min(0).optional(),
  gpuHours: z.number().min(0).max(1e6).optional(),
});

@Entity("registrations")
@Unique(["jobId"])
export class Registration extends Row {
  @References(() => Job)
  jobId!: string;

  @Column("uuid", { array: true })
  uploadIds!: string[];

  @Column("jsonb")
  statement!: z.infer<typeof statementSchema>;
}
