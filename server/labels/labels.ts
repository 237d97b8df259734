import { Column, Entity } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import { Field, ID, NULLABLE, ObjectType } from "../graphql/decorators.ts";

@ObjectType("What people have added to an experiment, an evaluation run or a dataset. Viewers see it.")
export class Labels {
  @Field(() => ID, "The id of what is labelled.")
  id!: string;

  @Field(() => [String], "In alphabetical order.")
  tags!: string[];

  @Field(() => String, "Plain text. May be empty.")
  note!: string;

  @Field(() => Date, "When it was archived. Null unless it is.", NULLABLE)
  archivedAt!: Date | null;
}

/** Has the id of what it labels. One of the three references holds that id again, so that it goes when that does. */
@Entity("labels")
export class StoredLabels extends Row implements Labels {
  @References(() => Experiment, { nullable: true })
  experimentId!: string | null;

  @References(() => EvaluationRun, { nullable: true })
  runId!: string | null;

  @References(() => Dataset, { nullable: true })
  datasetId!: string | null;

  @Column("text", { array: true, default: "{}" })
  tags!: string[];

  @Column("text", { default: "" })
  note!: string;

  @Column("timestamptz", { nullable: true })
  archivedAt!: Date | null;
}
