import type { RunSummary } from "../../core/comparison/run-summary.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";

/** Shared by a run's means and one student's scores. */
export const METRICS = {
  fidelity: "Share of unaided answers that match the student's own, right or wrong.",
  responsiveness: "Share of guided records on which it reaches the correction. Null without guided records.",
  answerStated: "Responsiveness where the guidance states the answer.",
  answerWithheld: "Responsiveness where the guidance does not state the answer.",
  noGuidance: "Control: responsiveness when told of the mistake and nothing else.",
  shuffledGuidance: "Control: responsiveness to guidance that was written for another problem.",
};

@ObjectType("Responsiveness in one guidance mode, over the students who have it.")
class ModeMetrics {
  @Field(() => String, "The guidance mode's key.")
  mode!: string;

  @Field(() => Int, "Guided records in this mode, over all students.")
  records!: number;

  @Field(() => Estimate, "The mean over students.", NULLABLE)
  responsiveness!: Estimate | null;
}

@ObjectType("A run's means over students, each with a t interval.")
export class RunMetrics implements RunSummary {
  @Field(() => Estimate, METRICS.fidelity, NULLABLE)
  fidelity!: Estimate | null;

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

  @Field(() => [ModeMetrics], "Responsiveness by guidance mode.")
  modes!: ModeMetrics[];
}
