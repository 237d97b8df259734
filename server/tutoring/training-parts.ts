import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";

@ObjectType("One part of a tutor training's positions.")
class EpisodeSplit {
  @Field(() => Int, "How many mistakes it has.")
  count!: number;
}

@ObjectType("Real mistakes with every legal move scored. No position is in two of the parts.")
export class Episodes {
  @Field(() => EpisodeSplit, "The pool's mistakes that tutors and gates train on.")
  train!: EpisodeSplit;

  @Field(() => EpisodeSplit, "The pool's mistakes behind the validation curve.")
  validation!: EpisodeSplit;

  @Field(() => EpisodeSplit, "Mistakes from the students' test games, for the checks and the study.")
  heldOut!: EpisodeSplit;

  @Field(() => String, "The engine and its depth.")
  scoredBy!: string;

  @Field(() => Int, "Positions that were searched for this training.")
  searched!: number;

  @Field(() => Int, "Positions whose scores came from the cache.")
  cached!: number;
}

@ObjectType("How well a gate's head detects one class, on positions that neither trained nor calibrated it.")
class ClassScore {
  @Field(() => String, "A guidance mode, or a kind of false claim.")
  name!: string;

  @Field(() => Float, "The harmonic mean of precision and recall.")
  f1!: number;

  @Field(() => Int, "How many of the scored examples are of this class.")
  examples!: number;
}

@ObjectType("How well the perception gate detects one kind of false claim.")
class FalseClaimScore extends ClassScore {
  @Field(() => Float, "Its share in the gate: its F1 over the sum of all six.")
  weight!: number;

  @Field(() => Float, "The expected calibration error of its chances.")
  calibrationError!: number;
}

@ObjectType("Light heads on the frozen simulator's hidden state.")
export class Gates {
  @Field(() => Float, "The share of examples whose mode the style head tells.")
  styleAccuracy!: number;

  @Field(() => [ClassScore], "The style head, by mode.")
  styles!: ClassScore[];

  @Field(() => [FalseClaimScore], "The perception head, by kind of false claim.")
  falseClaims!: FalseClaimScore[];

  @Field(() => String, "If set, the labels are partly model-labelled, by this model. Else a checker's alone.", NULLABLE)
  judge!: string | null;
}
