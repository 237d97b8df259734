import { GraphQLJSONObject } from "graphql-scalars";
import { AdapterKind } from "../adapters/adapter.ts";
import { PlacementInput } from "../executors/placement.ts";
import { defineEnum, Field, Float, ID, InputType, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";

const ParameterType = defineEnum("ParameterType", "What a command's parameter accepts.", {
  TEXT: "One line that starts with neither `-` nor `@`.",
  INTEGER: "A whole number.",
  NUMBER: "A number.",
  BOOLEAN: "`true` or `false`.",
  CHOICE: "One of its `choices`.",
});

@ObjectType("Something that a lead fills in when launching a command.")
class CommandParameter {
  @Field(() => String, "Its key in `parameters`.")
  name!: string;

  @Field(() => ParameterType, "What it accepts.")
  type!: string;

  @Field(() => String, "What the operator says of it. May be empty.")
  description!: string;

  @Field(() => String, "Null if it must be given.", NULLABLE)
  default?: string;

  @Field(() => [String], "For a choice.", NULLABLE)
  choices?: string[];

  @Field(() => Float, "The least that a number may be.", NULLABLE)
  min?: number;

  @Field(() => Float, "The most that a number may be.", NULLABLE)
  max?: number;
}

@ObjectType("A program that the operator has declared. Its arguments and environment are not shown.")
export class Command {
  @Field(() => String, "What `launchCommand` calls it.")
  name!: string;

  @Field(() => String, "What the operator says of it. May be empty.")
  description!: string;

  @Field(() => [CommandParameter], "What a lead fills in.")
  parameters!: CommandParameter[];

  @Field(() => Int, "The fewest GPUs that it needs. Null if it cannot use one.", NULLABLE)
  gpus?: number;

  @Field(() => Boolean, "Whether it is given a config that is written from a language-model recipe.")
  takesRecipe!: boolean;

  @Field(() => AdapterKind, "The kind of adapters that it is given.", NULLABLE)
  takesAdapters?: AdapterKind;
}

@InputType("A command, and what to give it.")
export class LaunchCommandInput {
  @Field(() => String, "One of `commands`, by name.")
  command!: string;

  @Field(
    () => String,
    "What to call the job, and the simulator if it answers. The command's name unless given.",
    NULLABLE,
  )
  name?: string | null;

  @Field(() => GraphQLJSONObject, "Values by the parameters' names.", NULLABLE)
  parameters?: object | null;

  @Field(() => String, "Unless given, that of the command whose adapter it continues, or else `paper`.", NULLABLE)
  recipe?: string | null;

  @Field(() => ID, "The job whose adapters it is given, and waits for. The newest that has any unless given.", NULLABLE)
  adaptersFrom?: string | null;

  @Field(() => PlacementInput, "Where it runs.", NULLABLE)
  placement?: PlacementInput | null;
}

@InputType("PEFT adapters that were trained elsewhere, and what you can state of them.")
export class RegisterAdaptersInput {
  @Field(() => [ID], "Zip or tar files of adapters' folders, each named after its student or `pooled`.")
  uploadIds!: string[];

  @Field(() => String, "What to call the job.", NULLABLE)
  name?: string | null;

  @Field(() => String, "For a lone adapter, in place of its folder's name: `pooled`, or a student's name.", NULLABLE)
  owner?: string | null;

  @Field(() => String, "In place of the one that the adapters name.", NULLABLE)
  baseModel?: string | null;

  @Field(() => ID, "The pooled adapter of this experiment that they were continued from.", NULLABLE)
  parentId?: string | null;

  @Field(() => String, "The `contentHash` of the dataset that they were trained on.", NULLABLE)
  datasetHash?: string | null;

  @Field(() => String, "The recipe or config that they were trained with.", NULLABLE)
  recipeName?: string | null;

  @Field(() => Int, "The seed that they were trained with.", NULLABLE)
  seed?: number | null;

  @Field(() => Float, "For all of them together. Each is given an equal share.", NULLABLE)
  gpuHours?: number | null;
}

@InputType("Which of a job's adapters to evaluate.")
export class EvaluateAdaptersInput {
  @Field(() => String, "What to call the simulator.")
  name!: string;

  @Field(() => AdapterKind, "`STUDENT` unless given, or `POOLED` for one adapter that answers for everyone.", NULLABLE)
  kind?: AdapterKind | null;

  @Field(() => PlacementInput, "Where it runs.", NULLABLE)
  placement?: PlacementInput | null;
}
