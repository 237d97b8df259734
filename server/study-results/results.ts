import { Annotator } from "../annotators/annotator.ts";
import { Field, Float, InputType, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";
import { Provenance } from "../graphql/provenance.ts";
import { Scale } from "../studies/scale.ts";
import { StudyItem } from "../studies/study-item.ts";

@InputType("Which ratings count. All the conditions must hold.")
export class RatingSubset {
  @Field(() => Int, "Only raters who gave at least this chess rating.", NULLABLE)
  minChessRating?: number | null;

  @Field(() => Boolean, "Only items that have all their planned raters.", NULLABLE)
  fullyRatedOnly?: boolean | null;

  @Field(() => Boolean, "Only raters who failed no attention check.", NULLABLE)
  passedChecksOnly?: boolean | null;

  @Field(() => Boolean, "Only ratings gathered elsewhere, or if false only those gathered here.", NULLABLE)
  imported?: boolean | null;
}

@ObjectType("Krippendorff's alpha on one scale: 1 is full agreement, and 0 is what chance would give.")
export class Agreement {
  @Field(() => Scale, "The scale.")
  scale!: Scale;

  @Field(() => Int, "How many items have two raters or more.")
  items!: number;

  @Field(() => Float, "Counts every disagreement the same. Null without such items, or if no rating differs.", NULLABLE)
  nominal!: number | null;

  @Field(() => Float, "Counts a disagreement by how far apart the ranks are. Null in the same cases.", NULLABLE)
  ordinal!: number | null;
}

@ObjectType("One condition on one scale.")
class ConditionResult {
  @Field(() => String, "The condition's name.")
  condition!: string;

  @Field(() => Estimate, "The mean of its ratings. The interval treats positions and raters as clusters.", NULLABLE)
  estimate!: Estimate | null;

  @Field(() => [Int], "How many ratings took each value, in the order of the scale's anchors.")
  distribution!: number[];
}

@ObjectType("The difference between two conditions on one scale, paired by position and by rater.")
class ConditionContrast {
  @Field(() => String, "The condition whose mean comes first.")
  condition!: string;

  @Field(() => String, "The one that is subtracted.")
  baseline!: string;

  @Field(() => Estimate, "The difference. Its interval is not corrected for the other contrasts.")
  difference!: Estimate;

  @Field(() => Float, "Two-sided. Null with too few raters or positions.", NULLABLE)
  pValue!: number | null;

  @Field(() => Float, "After Holm's correction over this scale's contrasts.", NULLABLE)
  adjustedPValue!: number | null;

  @Field(() => Boolean, "Whether `adjustedPValue` is at most 0.05.")
  significant!: boolean;
}

@ObjectType("One column of the results table.")
export class ScaleResult {
  @Field(() => Scale, "The scale.")
  scale!: Scale;

  @Field(() => [ConditionResult], "One per condition.")
  conditions!: ConditionResult[];

  @Field(() => [ConditionContrast], "Every pair of conditions that both have ratings.")
  contrasts!: ConditionContrast[];

  @Field(() => Agreement, "How far these raters agree.")
  agreement!: Agreement;
}

@ObjectType("How far one rater scores above the other raters of the same items.")
class Leniency {
  @Field(() => String, "The scale's key.")
  scale!: string;

  @Field(() => Float, "In the scale's units. Null if they share no item.", NULLABLE)
  value!: number | null;
}

@ObjectType("One rater's habits.")
export class RaterResult {
  @Field(() => Annotator, "Who.")
  annotator!: Annotator;

  @Field(() => Int, "How many of their ratings are in these results.")
  ratings!: number;

  @Field(() => Float, "Their usual time for an item.", NULLABLE)
  medianSeconds!: number | null;

  @Field(() => Int, "Attention checks that they answered as asked.")
  checksPassed!: number;

  @Field(() => Int, "Attention checks that they answered otherwise.")
  checksFailed!: number;

  @Field(() => [Leniency], "One per scale.")
  leniency!: Leniency[];
}

@ObjectType("An item that its raters scored differently.")
class Disagreement {
  @Field(() => StudyItem, "The item, with its ratings.")
  item!: Promise<StudyItem | null>;

  @Field(() => Float, "The standard deviation of its scores as a share of the scale's range, averaged over the scales.")
  spread!: number;
}

@ObjectType("What a study found.")
export class StudyResults {
  @Field(() => [Provenance], "MEASURED for ratings gathered here, IMPORTED for others, and SYNTHETIC if positions are.")
  provenances!: Provenance[];

  @Field(() => Int, "How many ratings these results rest on.")
  ratings!: number;

  @Field(() => Int, "How many positions those cover.")
  positions!: number;

  @Field(() => [ScaleResult], "One per scale of the rubric.")
  scales!: ScaleResult[];

  @Field(() => String, "Which differences can be told from noise, in plain words.")
  verdict!: string;

  @Field(() => [String], "What a reader must know, such as that the study was unblinded early.")
  notes!: string[];

  @Field(() => [RaterResult], "The raters of those ratings.")
  raters!: RaterResult[];

  @Field(() => [Disagreement], "The 20 items that raters differ on most.")
  disagreements!: Disagreement[];
}
