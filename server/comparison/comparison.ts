import type { Contrast as Computed } from "../../core/comparison/contrasts.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Field, Float, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";
import { Provenance } from "../graphql/provenance.ts";
import { PublishedTable } from "./published-table.ts";

@ObjectType("One student's part in a contrast.")
export class StudentDifference {
  studentId!: string;

  @Field(() => Float, "The system's score minus the baseline's.")
  difference!: number;
}

@ObjectType("A paired difference over students, with its test.")
class Contrast implements Computed {
  @Field(() => String, "`fidelity` or `responsiveness`.")
  metric!: Computed["metric"];

  @Field(() => String, "The simulator, or for a control the condition, whose score comes first.")
  system!: string;

  @Field(() => String, "What is subtracted from it.")
  baseline!: string;

  @Field(() => Estimate, "The mean difference, with a t interval that is not corrected for the other contrasts.")
  difference!: Estimate;

  @Field(() => [StudentDifference], "The difference for each student who has both scores.")
  perStudent!: StudentDifference[];

  @Field(() => Float, "Two-sided, from a paired permutation test.")
  pValue!: number;

  @Field(() => Float, "After Holm's correction over the list that this contrast is in.")
  adjustedPValue!: number;

  @Field(() => Boolean, "Whether `adjustedPValue` is at most 0.05.")
  significant!: boolean;

  @Field(() => [String], "What the system was shown and the baseline was not. Null if either has not said.", NULLABLE)
  onlySystemHad!: string[] | null;

  @Field(() => [String], "What the baseline was shown and the system was not. Null if either has not said.", NULLABLE)
  onlyBaselineHad!: string[] | null;
}

@ObjectType("A run whose scores can be shown beside the others', but not tested against them.")
class UnpairedRun {
  @Field(() => EvaluationRun, "The run.")
  run!: EvaluationRun;

  @Field(() => String, "What differs.")
  reason!: string;
}

@ObjectType("Simulators side by side.")
export class Comparison {
  @Field(() => Provenance, "Where the figures come from.")
  provenance!: Provenance;

  @Field(() => Boolean, "False while runs are outstanding. Adjusted p-values can change until it is true.")
  complete!: boolean;

  @Field(() => [EvaluationRun], "The runs that have succeeded and can be paired, the reference first.")
  systems!: EvaluationRun[];

  @Field(() => [UnpairedRun], "Those that have succeeded and cannot.")
  unpaired!: UnpairedRun[];

  @Field(() => String, "The scoring protocol of `systems`.")
  protocol!: string;

  @Field(() => [Contrast], "The reference against each other system, on both metrics.")
  contrasts!: Contrast[];

  @Field(() => [Contrast], "The reference with guidance, with shuffled guidance and with none, against each other.")
  controls!: Contrast[];

  @Field(() => String, "Which of the contrasts can be told from noise, in plain words.")
  verdict!: string;

  @Field(() => [String], "What a reader should know about the data and the runs.")
  notes!: string[];

  @Field(() => PublishedTable, "The paper's figures for this domain.")
  published!: PublishedTable;
}
