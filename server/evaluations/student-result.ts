import { Column, Entity } from "typeorm";
import type { ModeStanding as Ranked } from "../../core/comparison/mode-standings.ts";
import type { ReportedScores } from "../../core/comparison/run-summary.ts";
import type { FidelityPart } from "../../core/fidelity-parts.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { References, Row } from "../database/row.ts";
import { Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Estimate } from "../graphql/estimate.ts";
import { Student } from "../students/student.ts";
import { EvaluationRun } from "./evaluation-run.ts";
import { METRICS, PART_DESCRIPTION } from "./run-metrics.ts";

@ObjectType("One student's fidelity on one part of their test moves.")
class PartResult {
  @Field(() => String, PART_DESCRIPTION)
  part!: FidelityPart;

  @Field(() => Int, "Their moves in this part.")
  records!: number;

  @Field(() => Float, "The share of those that were matched.")
  fidelity!: number;
}

@ObjectType("One student's responsiveness in one guidance mode.")
class ModeResult {
  @Field(() => String, "The guidance mode's key.")
  mode!: string;

  @Field(() => Int, "Their guided records in this mode. Imported scores may not say.", NULLABLE)
  records!: number | null;

  @Field(() => Float, "The share of those on which the correction was reached.")
  responsiveness!: number;
}

@ObjectType("How well one student's simulator responds to a guidance mode, beside the other modes.")
export class ModeStanding implements Ranked {
  @Field(() => String, "The guidance mode's key.")
  mode!: string;

  @Field(() => Estimate, "Over this student's guided records, with Wilson's interval.")
  responsiveness!: Estimate;

  @Field(() => Boolean, "Whether the best mode's lead over this one can be told from noise.")
  isBehind!: boolean;
}

@Entity("student_results")
@ObjectType("How one run did on one student.")
export class StudentResult extends Row implements ReportedScores {
  @References(() => EvaluationRun)
  runId!: string;

  @References(() => Student)
  studentId!: string;

  @Column("jsonb", { nullable: true })
  predictions!: FileRef | null;

  @Column("int", { nullable: true })
  @Field(() => Int, "The records behind `fidelity`. Imported scores may not say.", NULLABLE)
  singleTurnRecords!: number | null;

  @Column("int", { nullable: true })
  @Field(() => Int, "The records behind `responsiveness`. Imported scores may not say.", NULLABLE)
  guidedRecords!: number | null;

  @Column("int", { default: 0 })
  @Field(() => Int, "Further test records, which have no answer and are in no score.")
  missingAnswers!: number;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.fidelity, NULLABLE)
  fidelity!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.topThree, NULLABLE)
  topThree!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.logLikelihood, NULLABLE)
  logLikelihood!: number | null;

  @Column("jsonb", { default: [] })
  @Field(() => [PartResult], "Chess fidelity in the opening and later, and by whether they erred.")
  breakdown!: PartResult[];

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.responsiveness, NULLABLE)
  responsiveness!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.answerStated, NULLABLE)
  answerStated!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.answerWithheld, NULLABLE)
  answerWithheld!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.noGuidance, NULLABLE)
  noGuidance!: number | null;

  @Column("float8", { nullable: true })
  @Field(() => Float, METRICS.shuffledGuidance, NULLABLE)
  shuffledGuidance!: number | null;

  @Column("jsonb")
  @Field(() => [ModeResult], "Responsiveness by guidance mode.")
  modes!: ModeResult[];
}
