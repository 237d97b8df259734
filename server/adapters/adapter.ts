import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { Student } from "../students/student.ts";

export const AdapterKind = defineEnum("AdapterKind", "What an adapter was trained on.", {
  POOLED: "Stage 1: the pool.",
  STUDENT: "Stage 2: one student, continued from a pooled adapter.",
  NAIVE: "The pool, with nothing about the student and no guidance.",
});
export type AdapterKind = keyof typeof AdapterKind;

@Entity("adapters")
@ObjectType("Trained weights with their lineage.")
export class Adapter extends Row {
  @Column("text")
  @Field(() => String, "`pooled`, `naive` or the student's pseudonym.")
  name!: string;

  @Column("text")
  @Field(() => AdapterKind, "What it was trained on.")
  kind!: AdapterKind;

  @References(() => Experiment)
  experimentId!: string;

  @References(() => Job)
  jobId!: string;

  @References(() => Adapter, { nullable: true })
  parentId!: string | null;

  @References(() => Student, { nullable: true })
  studentId!: string | null;

  @Column("jsonb")
  weights!: FileRef;

  @Column("text", { nullable: true })
  @Field(() => String, "The language model that this PEFT adapter belongs to. Null for a compact network.", NULLABLE)
  baseModel!: string | null;

  @Column("jsonb", { nullable: true })
  @Field(() => GraphQLJSONObject, "The libraries and the revision of the base model that trained it.", NULLABLE)
  versions!: Record<string, string> | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, "GPUs times hours of training. 0 on a CPU, and null if nobody knows.", NULLABLE)
  gpuHours!: number | null;

  @Column("bigint")
  @Field(() => Float, "How many numbers were trained.")
  parameters!: number;

  @Column("int", { nullable: true })
  @Field(() => Int, "How many records it was trained on. Null if it was trained elsewhere.", NULLABLE)
  records!: number | null;

  @Column("int", { nullable: true })
  @Field(() => Int, "How many optimiser steps it took. Null if it was trained elsewhere.", NULLABLE)
  steps!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, "Mean training loss at the end. Null if it was trained elsewhere.", NULLABLE)
  loss!: number | null;
}
