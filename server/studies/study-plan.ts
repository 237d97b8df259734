/** What a lead is told about a draft before opening it. */
import type { Giveaway as Finding } from "../../core/studies/giveaways.ts";
import { detectableDifference, POWER_ASSUMPTIONS } from "../../core/studies/power.ts";
import { rangeOf } from "../../core/studies/rubric.ts";
import { defineEnum, Field, Float, ID, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Scale } from "./scale.ts";

const GiveawayKind = defineEnum("GiveawayKind", "How text can tell an annotator who wrote it.", {
  MODEL_NAME: "It names a model, or speaks as one.",
  MODE_TAG: "It carries a guidance mode's tag.",
  CONDITION_NAME: "It holds a condition's name.",
  MARKUP: "It has a model's markup left in it.",
  SIGNATURE_PHRASE: "Nearly all of one condition's responses share something that the others lack.",
  LENGTH: "One condition's responses are much longer or shorter.",
});

@ObjectType("Text that may tell an annotator which condition wrote a response.")
export class Giveaway implements Finding {
  @Field(() => GiveawayKind, "How.")
  kind!: Finding["kind"];

  @Field(() => String, "The condition that it gives away.", NULLABLE)
  condition!: string | null;

  @Field(() => String, "An example.")
  excerpt!: string;

  @Field(() => String, "What is wrong, in a sentence.")
  explanation!: string;

  @Field(() => [ID], "The items that have it.")
  itemIds!: string[];
}

@ObjectType("The smallest true difference between two conditions that is likely to be found on one scale.")
class Sensitivity {
  @Field(() => Scale, "The scale.")
  scale!: Scale;

  @Field(() => Float, "In the scale's units, at 80% power. Null if the plan is too small to find any.", NULLABLE)
  detectableDifference!: number | null;
}

@ObjectType("What a study of a given size asks of its annotators, and what it could find.")
export class StudyPlan {
  @Field(() => Int, "How many ratings it takes.")
  ratings!: number;

  @Field(() => Int, "How many of those fall to each annotator, if they share them evenly.")
  ratingsPerAnnotator!: number;

  @Field(() => [Sensitivity], "One per scale.")
  sensitivity!: Sensitivity[];

  @Field(() => String, "What the estimate takes for granted.")
  assumptions!: string;
}

export function planOf(rubric: Scale[], size: Parameters<typeof detectableDifference>[0]): StudyPlan {
  const plan = { ...size, ratersPerItem: Math.min(size.ratersPerItem, size.raters) };
  const ratings = plan.positions * plan.conditions * plan.ratersPerItem;
  return {
    ratings,
    ratingsPerAnnotator: Math.ceil(ratings / plan.raters),
    sensitivity: rubric.map((scale) => ({ scale, detectableDifference: detectableDifference(plan, rangeOf(scale)) })),
    assumptions: POWER_ASSUMPTIONS,
  };
}
