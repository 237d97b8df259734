import { Column, Entity, Unique } from "typeorm";
import type { SimulatorSpec, TracedSpec } from "../../core/jobs/evaluation.ts";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, NULLABLE, ObjectType } from "../graphql/decorators.ts";

const SimulatorFamily = defineEnum("SimulatorFamily", "What kind of model answers.", {
  COMPACT: "A small network that trains on a CPU in minutes. It is not the paper's language model.",
  LANGUAGE_MODEL: "A language model that the lab runs itself, with LoRA adapters or untuned.",
  TRACED: "A knowledge-tracing model, which predicts right or wrong and reads no guidance.",
  BASELINE: "A fixed rule.",
  PROMPTED: "A language model behind an endpoint, asked to play the student.",
  EXTERNAL: "A model that ran elsewhere, whose answers or scores were brought here.",
});
type SimulatorFamily = keyof typeof SimulatorFamily;

export interface StoredModel {
  /** Null where it is to be read from the adapters. */
  baseModel: string | null;
  /** Those of this kind that this job stored. Null is the untuned model. */
  adapters: { jobId: string; kind: "POOLED" | "STUDENT" } | null;
  onnxModelId?: string;
}

/** Compact simulators and baselines are known by their name. Null is one of which only scores were imported. */
type StoredSpec =
  | { kind: "compact" | "baseline" | "prior" }
  | ({ kind: "language-model" } & StoredModel)
  | Omit<TracedSpec, "pool">
  | Extract<SimulatorSpec, { kind: "prompted" | "submitted" }>
  | null;

@Entity("simulators")
@Unique(["experimentId", "name"])
@ObjectType("Anything that answers as a student.")
export class Simulator extends Row {
  @References(() => Experiment)
  experimentId!: string;

  @Column("text")
  @Field(() => String, "Unique within its experiment, such as `studentsim` or `naive`.")
  name!: string;

  @Column("text")
  @Field(() => String, "What it is made of.")
  description!: string;

  @Column("text")
  @Field(() => SimulatorFamily, "What kind of model it is.")
  family!: SimulatorFamily;

  @Column("text", { array: true, nullable: true })
  @Field(
    () => [String],
    "What it is shown besides the problem, such as `own history`. Null if nobody has said.",
    NULLABLE,
  )
  inputs!: string[] | null;

  @Column("jsonb", { nullable: true })
  spec!: StoredSpec;
}
