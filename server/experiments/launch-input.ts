import { GraphQLJSONObject } from "graphql-scalars";
import { PlacementInput } from "../executors/placement.ts";
import { Field, ID, InputType, Int, NULLABLE } from "../graphql/decorators.ts";

@InputType("What to train, and how.")
export class LaunchExperimentInput {
  @Field(() => ID, "The dataset. Its import may still be running.")
  datasetId!: string;

  @Field(() => String, "Made from the dataset's and the recipe's names unless given.", NULLABLE)
  name?: string | null;

  @Field(() => String, "What it is meant to find out.", NULLABLE)
  question?: string | null;

  @Field(() => String, "The name of a recipe for the dataset's domain. `compact` unless given.", NULLABLE)
  recipe?: string | null;

  @Field(() => GraphQLJSONObject, "Settings that differ from the recipe's.", NULLABLE)
  settings?: object | null;

  @Field(() => [String], "Evaluate only these, and train only what they need. All unless given.", NULLABLE)
  simulators?: string[] | null;

  @Field(() => Boolean, "True lets its jobs take the results of earlier jobs that had the same input.", NULLABLE)
  reuse?: boolean | null;

  @Field(() => Boolean, "False trains nothing, for an experiment whose simulators you will add.", NULLABLE)
  train?: boolean | null;

  @Field(() => String, "One of `protocols`. The default unless given.", NULLABLE)
  protocol?: string | null;

  @Field(() => Int, "42 unless given.", NULLABLE)
  seed?: number | null;

  @Field(
    () => [ID],
    "Of `priors`, for chess. They become a baseline, and an input of the compact simulators.",
    NULLABLE,
  )
  priorIds?: string[] | null;

  @Field(() => PlacementInput, "Where its training and evaluation run. On the default executor unless given.", NULLABLE)
  placement?: PlacementInput | null;
}
