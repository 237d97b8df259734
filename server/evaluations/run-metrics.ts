import type { RunSummary } from "../../core/comparison/run-summary.ts";
import { type FidelityPart, PART_NAMES } from "../../core/fidelity-parts.ts";
import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";

/** Shared by a run's means and one student's scores. */
export const METRICS = {
  fidelity:
    "Share of unaided answers that match the student's own, right or wrong. For essays, how alike their errors are.",
  topThree: "Share of unaided answers that are among its three likeliest. Null if it gives no probabilities.",
  logLikelihood: "Mean natural logarithm of the probability that it gives the student's answer. Null if it gives none.",
  responsiveness: "Share of guided records on which it reaches the correction. Null without guided records.",
  answerStated: "Responsiveness where the guidance states the answer.",
  answerWithheld: "Responsiveness where the guidance does not state the answer.",
  noGuidance: "Control: responsiveness when told of the mistake and nothing else.",
  shuffledGuidance: "Control: responsiveness to guidance that was written for another problem.",
};

export const PART_DESCRIPTION = `One of: ${PART_NAMES.join(", ")}.`;

@ObjectType("Fidelity on one part of the test moves, over the students who have any.")
class PartMetrics {
  @Field(() => String, PART_DESCRIPTION)
  part!: FidelityPart;

  @Field(() => Int, "Moves in this part, over all students.")
  records!: number;

  @Field(() => Estimate, "The mean over students.", NULLABLE)
  fidelity!: Estimate | null;
}

@ObjectType("Responsiveness in one guidance mode, over the students who have it.")
class ModeMetrics {
  @Field(() => String, "The guidance mode's key.")
  mode!: string;

  @Field(() => Int, "Guided records in this mode, over all students. Imported scores may not say.", NULLABLE)
  records!: number | null;

  @Field(() => Estimate, "The mean over students.", NULLABLE)
  responsiveness!: Estimate | null;
}

@ObjectType("How a metric varies over students.")
class Spread {
  @Field(() => Float, "The sample standard deviation of the students' scores; 0 for one student.")
  standardDeviation!: number;

  @Field(() => Float, "The mean with each student weighted by their records. Null where those are not known.", NULLABLE)
  meanOverRecords!: number | null;
}

@ObjectType("A run's means over students, each with a t interval.")
export class RunMetrics implements RunSummary {
  @Field(() => Estimate, METRICS.fidelity, NULLABLE)
  fidelity!: Estimate | null;

  @Field(() => Estimate, METRICS.topThree, NULLABLE)
  topThree!: Estimate | null;

  @Field(() => Estimate, METRICS.logLikelihood, NULLABLE)
  logLikelihood!: Estimate | null;

  @Field(() => [PartMetrics], "Chess fidelity in the opening and later, and by whether the student erred.")
  breakdown!: PartMetrics[];

  @Field(() => Estimate, METRICS.responsiveness, NULLABLE)
  responsiveness!: Estimate | null;

  @Field(() => Estimate, METRICS.answerStated, NULLABLE)
  answerStated!: Estimate | null;

  @Field(() => Estimate, METRICS.answerWithheld, NULLABLE)
  answerWithheld!: Estimate | null;

  @Field(() => Estimate, METRICS.noGuidance, NULLABLE)
  noGuidance!: Estimate | null;

  @Field(() => Estimate, METRICS.shuffledGuidance, NULLABLE)
  shuffledGuidance!: Estimate | null;

  @Field(() => Spread, "More on fidelity, as the StudentSim authors report it.", NULLABLE)
  fidelitySpread!: Spread | null;

  @Field(() => Spread, "More on responsiveness, as the StudentSim authors report it.", NULLABLE)
  responsivenessSpread!: Spread | null;

  @Field(() => Int, "How many answers were scored. Imported scores may not say.", NULLABLE)
  answers!: number | null;

  @Field(() => Int, "How many test records have no answer, and are in no score.")
  missingAnswers!: number;

  @Field(() => [ModeMetrics], "Responsiveness by guidance mode.")
  modes!: ModeMetrics[];
}
