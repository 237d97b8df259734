import type { Check } from "../../core/jobs/tutoring.ts";
import type { CheckContrast } from "../../core/tutoring/check-contrasts.ts";
import type { Aspect } from "../../core/tutoring/conditions.ts";
import { Field, Float, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";
import { Provenance } from "../graphql/provenance.ts";

@ObjectType("Automatic checks of one condition on held-out positions, as means over students. They are not ratings.")
export class TutorChecks implements Record<Check, Estimate | null> {
  @Field(() => Estimate, "StudentSim's reward, for every condition alike.")
  reward!: Estimate | null;

  @Field(
    () => Estimate,
    "Centipawns that the simulator's revised move gains over the mistake, clipped as in the reward.",
  )
  centipawnGain!: Estimate | null;

  @Field(() => Estimate, "The same under a simulator that no condition was trained against.")
  auditorGain!: Estimate | null;

  @Field(() => Estimate, "The share of guidance with a claim that the board denies.")
  falseClaims!: Estimate | null;

  @Field(() => Estimate, "The share of guidance that spells out a better move.")
  statesAnswer!: Estimate | null;
}

@ObjectType("A paired difference between two tutor conditions on an automatic check, over students.")
class TutorContrast implements Omit<CheckContrast, "perStudent"> {
  @Field(() => String, "A field of `TutorChecks`.")
  metric!: Check;

  @Field(() => String, "The condition whose value comes first.")
  system!: string;

  @Field(() => String, "What is subtracted from it.")
  baseline!: string;

  @Field(() => Estimate, "The mean difference, with a t interval that is not corrected for the other contrasts.")
  difference!: Estimate;

  @Field(() => Float, "Two-sided, from a paired permutation test.")
  pValue!: number;

  @Field(() => Float, "After Holm's correction over all of the training's contrasts.")
  adjustedPValue!: number;

  @Field(() => Boolean, "Whether `adjustedPValue` is at most 0.05.")
  significant!: boolean;
}

@ObjectType("One respect in which tutor conditions are alike or differ.")
class TutorAspect implements Aspect {
  @Field(() => String, "What it is about.")
  name!: string;

  @Field(() => [String], "One for each of `TutorTraining.conditions`, in that order.")
  values!: string[];
}

@ObjectType("Tutor conditions side by side, by automatic checks. People's ratings are in the study.")
export class TutorComparison {
  @Field(() => Provenance, "Where the figures come from.")
  provenance!: Provenance;

  @Field(() => [TutorAspect], "How the conditions were trained.")
  aspects!: TutorAspect[];

  @Field(() => [String], "Whatever sets the two RL conditions apart besides the reward's source.")
  confounds!: string[];

  @Field(() => [TutorContrast], "Each condition that has been checked against every earlier one.")
  contrasts!: TutorContrast[];

  @Field(() => String, "What RL changed beyond noise, in plain words.")
  verdict!: string;

  @Field(() => [String], "What a reader should know.")
  notes!: string[];
}
