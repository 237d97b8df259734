import { Column, Entity, Unique } from "typeorm";
import type { OnnxModelSpec } from "../../core/serving/onnx-model.ts";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";

@Entity("onnx_models")
@Unique(["experimentId", "baseModel"])
@ObjectType("A base model as ONNX. It takes an adapter's matrices as inputs, and so answers as any student.")
export class OnnxModel extends Row {
  @References(() => Experiment)
  experimentId!: string;

  @References(() => Job)
  jobId!: string;

  @Column("text")
  @Field(() => String, "The model that it was made from.")
  baseModel!: string;

  /** Null until the export has succeeded. */
  @Column("jsonb", { nullable: true })
  files!: OnnxModelSpec["files"] | null;
}
