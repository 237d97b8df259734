import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity, Unique } from "typeorm";
import type { Inputs, Outputs } from "../../core/commands/declaration.ts";
import type { ModelRecipe } from "../../core/language-models/recipe.ts";
import { References, Row } from "../database/row.ts";
import { Field, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { Simulator } from "../simulators/simulator.ts";

/** The program is not stored: each attempt runs what the operator's configuration says then. */
@Entity("command_runs")
@Unique(["jobId"])
@ObjectType("How one of the operator's commands was launched.")
export class CommandRun extends Row {
  @References(() => Job)
  jobId!: string;

  @Column("text")
  @Field(() => String, "The command's name.")
  command!: string;

  @Column("jsonb")
  @Field(() => GraphQLJSONObject, "Every parameter's value, as text.")
  parameters!: Record<string, string>;

  @Column("jsonb")
  inputs!: Inputs;

  @Column("jsonb")
  outputs!: Outputs;

  @Column("text", { nullable: true })
  @Field(() => String, "The recipe that its config was written from.", NULLABLE)
  recipeName!: string | null;

  @Column("jsonb", { nullable: true })
  settings!: ModelRecipe | null;

  /** Null unless the command was given it. */
  @Column("int", { nullable: true })
  seed!: number | null;

  /** The job whose adapters it is given. */
  @References(() => Job, { nullable: true, onDelete: "SET NULL" })
  adaptersJobId!: string | null;

  /** The simulator that waits for its answers. */
  @References(() => Simulator, { nullable: true, onDelete: "SET NULL" })
  simulatorId!: string | null;

  /** The simulator that holds the scores which it worked out itself. */
  @References(() => Simulator, { nullable: true, onDelete: "SET NULL" })
  reporterId!: string | null;

  @Column("text", { array: true, default: "{}" })
  @Field(() => [String], "The pseudonyms of the students for whom it left no adapter.")
  failedStudents!: string[];
}
