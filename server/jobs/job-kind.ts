import { defineEnum } from "../graphql/decorators.ts";

export const JobKind = defineEnum("JobKind", "What a job does.", {
  IMPORT: "Turns files into a dataset.",
  TRAIN_POOLED: "Stage 1: trains on the pool.",
  TRAIN_NAIVE: "Trains the baseline that sees neither the student nor the guidance.",
  TRAIN_STUDENTS: "Stage 2: trains an adapter for each student.",
  EVALUATE: "Has one simulator answer every student's test records.",
  TRACE: "Trains one knowledge-tracing model with one fold of the students held out, and tests it on them.",
  EXPORT_ONNX: "Turns a base model into ONNX, with an adapter's matrices as inputs.",
  REGISTER_ADAPTERS: "Checks and stores adapters that were trained elsewhere.",
  COMMAND: "Runs a command that the operator has declared.",
});
export type JobKind = keyof typeof JobKind;
