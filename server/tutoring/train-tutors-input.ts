import { PlacementInput } from "../executors/placement.ts";
import { Field, Float, ID, InputType, Int, NULLABLE } from "../graphql/decorators.ts";

@InputType("Which tutors to train, and against what.")
export class TrainTutorsInput {
  @Field(() => ID, "A chess experiment. Its simulators may still be training.")
  experimentId!: string;

  @Field(() => String, "Made from the recipe's name and the seed unless given.", NULLABLE)
  name?: string | null;

  @Field(() => String, "The name of a tutor recipe. `tutor-compact` unless given.", NULLABLE)
  recipe?: string | null;

  @Field(() => ID, "One of the experiment's adapters, such as a student's. The pooled one unless given.", NULLABLE)
  adapterId?: string | null;

  @Field(
    () => String,
    "One of `endpoints`, to play the student for `tutor-gpt`. It is sent the pool's mistakes.",
    NULLABLE,
  )
  endpoint?: string | null;

  @Field(() => String, "One of `endpoints`, to label the gates' examples beside the checker.", NULLABLE)
  judge?: string | null;

  @Field(() => Float, "The most that `endpoint` may cost, and the most that `judge` may.", NULLABLE)
  spendingCap?: number | null;

  @Field(() => Int, "The experiment's unless given.", NULLABLE)
  seed?: number | null;

  @Field(() => PlacementInput, "Where its jobs run.", NULLABLE)
  placement?: PlacementInput | null;
}
