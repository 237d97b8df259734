import { defineEnum, Field, Float, InputType, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Problem } from "./problems.ts";

export const RecordKind = defineEnum("RecordKind", "The two kinds of record.", {
  SINGLE_TURN: "A problem and the student's unaided answer. Fidelity is measured on these.",
  GUIDED: "A mistake, guidance and the correction. Responsiveness is measured on these.",
});
export type RecordKind = keyof typeof RecordKind;

@ObjectType("An error that the grammar checker found.")
class TextIssue {
  @Field(() => Int, "Where it begins, in UTF-16 units.")
  start!: number;

  @Field(() => Int, "Where it ends.")
  end!: number;

  @Field(() => String, "Its type, such as `misspelling`.")
  type!: string;

  @Field(() => String, "The checker's explanation.")
  message!: string;
}

@ObjectType("A text as the grammar checker saw it.")
class CheckedText {
  @Field(() => String, "The text.")
  text!: string;

  @Field(() => [TextIssue], "What it found.")
  issues!: TextIssue[];
}

@ObjectType("What one simulator answered.")
class SimulatorAnswer {
  @Field(() => String, "The simulator's name.")
  simulator!: string;

  @Field(() => String, "Its raw answer.")
  answer!: string;

  @Field(() => Float, "Its worth under the protocol: 0 or 1, or for an essay anything between.")
  score!: number;

  @Field(() => Boolean, "Whether `score` is 1.")
  matches!: boolean;

  @Field(() => [CheckedText], "Essays: the simulator's text and the student's, with their errors.", NULLABLE)
  checked?: CheckedText[];

  @Field(() => String, "Guided records: its answer with no guidance.", NULLABLE)
  withoutGuidance?: string;

  @Field(() => String, "Guided records: its answer to another problem's guidance.", NULLABLE)
  withShuffledGuidance?: string;

  @Field(() => Float, "The worth of `withoutGuidance`.", NULLABLE)
  scoreWithoutGuidance?: number;

  @Field(() => Float, "The worth of `withShuffledGuidance`.", NULLABLE)
  scoreWithShuffledGuidance?: number;
}

@ObjectType("One test record, with each simulator's answer to it.")
export class TestRecord {
  @Field(() => String, "Unique among the student's records.")
  key!: string;

  @Field(() => RecordKind, "Which metric it counts toward.")
  kind!: RecordKind;

  @Field(() => Problem, "What the student faced.")
  problem!: object;

  @Field(() => String, "The student's own answer, or for a guided record the correction.")
  target!: string;

  @Field(() => String, "Guided records: the student's mistake.", NULLABLE)
  wrongAnswer?: string;

  @Field(() => String, "Guided records: the guidance mode's key.", NULLABLE)
  mode?: string;

  @Field(() => String, "Guided records: what the tutor said.", NULLABLE)
  guidance?: string;

  @Field(() => Boolean, "Guided records: whether the guidance spells the correction out.", NULLABLE)
  statesAnswer?: boolean;

  @Field(() => [SimulatorAnswer], "One for each simulator that has answered it.")
  answers!: SimulatorAnswer[];
}

@InputType("Conditions that must all hold.")
export class TestRecordFilter {
  @Field(() => RecordKind, "Only records of this kind.", NULLABLE)
  kind?: RecordKind | null;

  @Field(() => String, "Only guided records in the mode with this key.", NULLABLE)
  mode?: string | null;

  @Field(() => String, "Text in the guidance, in any letter case.", NULLABLE)
  search?: string | null;

  @Field(() => String, "Only records that the simulator of this name matched.", NULLABLE)
  matchedBy?: string | null;

  @Field(() => String, "Only records that the simulator of this name missed.", NULLABLE)
  missedBy?: string | null;

  @Field(() => Boolean, "Only records on which the simulators differ, or if false agree.", NULLABLE)
  disagreement?: boolean | null;
}
