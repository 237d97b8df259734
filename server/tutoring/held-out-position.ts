import type { FalseClaim as Found } from "../../core/tutoring/false-claim.ts";
import { Field, Float, ID, NULLABLE, ObjectType } from "../graphql/decorators.ts";

@ObjectType("Something that guidance says, and the board denies.")
class FalseClaim implements Found {
  @Field(() => String, "One of the names in `Gates.falseClaims`.")
  kind!: Found["kind"];

  @Field(() => String, "The words at fault.")
  text!: string;

  @Field(() => String, "What is true instead.")
  explanation!: string;
}

@ObjectType("What one tutor condition wrote about a held-out mistake, and what came of it.")
class TutorRollout {
  @Field(() => String, "The condition's name.")
  condition!: string;

  @Field(() => String, "Its words.")
  guidance!: string;

  @Field(() => String, "The simulator's second try. Null if it was illegal or unreadable.", NULLABLE)
  revisedMove!: string | null;

  @Field(() => Float, "What that gains over the mistake, clipped as in the reward.")
  centipawnGain!: number;

  @Field(() => Float, "StudentSim's reward.")
  reward!: number;

  @Field(() => Float, "The reward before the gates.")
  quality!: number;

  @Field(() => Float, "From 0 to 1.")
  styleGate!: number;

  @Field(() => Float, "From 0 to 1.")
  perceptionGate!: number;

  @Field(() => String, "The second try of a simulator that no condition was trained against.", NULLABLE)
  auditorMove!: string | null;

  @Field(() => Float, "What that gains over the mistake.")
  auditorGain!: number;

  @Field(() => Boolean, "Whether it spells out a better move.")
  statesAnswer!: boolean;

  @Field(() => [FalseClaim], "What the checker found.")
  falseClaims!: FalseClaim[];
}

@ObjectType("A student's mistake that no tutor was trained on. Moves are in UCI notation.")
export class HeldOutPosition {
  @Field(() => ID, "Unique within the training.")
  episodeId!: string;

  @Field(() => ID, "Whose mistake it was.")
  studentId!: string | null;

  @Field(() => String, "The position before the mistake.")
  fen!: string;

  @Field(() => String, "The mistake.")
  wrongMove!: string;

  @Field(() => String, "The engine's choice.")
  bestMove!: string;

  @Field(() => [TutorRollout], "One for each condition that has been checked.")
  rollouts!: TutorRollout[];
}
