import { defineEnum, Field, ID, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { JobStatus } from "../jobs/job-status.ts";

const LineageKind = defineEnum("LineageKind", "What a node of a lineage graph stands for.", {
  FILE: "An uploaded file, or several together. Only leads are told their names and ids.",
  PRIOR: "A chess network that a lead supplied.",
  DATASET: "A `Dataset`.",
  EXPERIMENT: "An `Experiment`.",
  ADAPTERS: "What one `Job` trains: a pooled adapter, or all the students' together. The node has the job's id.",
  RUN: "An `EvaluationRun`.",
  TUTOR_TRAINING: "A `TutorTraining`.",
  STUDY: "A `Study`.",
});

const LineageMark = defineEnum("LineageMark", "What a reader should know about a node of a lineage graph.", {
  STALE: "The dataset, or the one that it rests on, has a newer version.",
  WITHDRAWN: "An erasure took it out of use, and it has not been made again.",
  REUSED: "Its job took the result of an earlier one with the same inputs.",
  ARCHIVED: "It is left out of the default lists.",
});
export type LineageMark = keyof typeof LineageMark;

@ObjectType("One step on the way from a file to a study.")
export class LineageNode {
  /** Not `id`: clients cache by that, and a node's edges depend on where the graph was asked from. */
  @Field(() => ID, "The id of what it stands for.")
  key!: string;

  @Field(() => LineageKind, "What it stands for.")
  kind!: keyof typeof LineageKind;

  @Field(() => String, "Its name.")
  name!: string;

  @Field(() => String, "A few more words on it.", NULLABLE)
  detail?: string | null;

  @Field(() => JobStatus, "The status of the jobs that make it, if any do.", NULLABLE)
  status?: JobStatus;

  @Field(() => [LineageMark], "Usually none.")
  marks!: LineageMark[];

  @Field(() => [ID], "The keys of what it was made from.")
  sources!: string[];

  @Field(() => ID, "The experiment that it is part of.", NULLABLE)
  experimentId?: string;

  /** Of the files or adapters that it gathers. */
  memberIds?: string[];
}
