import { Column, Entity } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Experiment } from "../experiments/experiment.ts";
import { defineEnum, Field, Float, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Scale } from "./scale.ts";

export const StudyState = defineEnum("StudyState", "Where a study stands.", {
  DRAFT: "Its items and rubric can change. Nobody rates yet.",
  OPEN: "Annotators are given items.",
  PAUSED: "Nobody is given a new item. Those in hand can still be finished, and earlier ones corrected.",
  CLOSED: "Rating is over for good, and the results can be seen.",
});
export type StudyState = keyof typeof StudyState;

/** Shared with the inputs that set them. */
export const SETTINGS = {
  name: "Its name. Annotators see it.",
  instructions: "What annotators read before they start.",
  studentProfile: "The student whom the guidance should suit.",
  rubric: "What annotators are asked about each item.",
  ratersPerItem: "No item is rated by more annotators than this.",
  itemsPerAnnotator: "The most items that one annotator is asked to rate. 0 sets no limit.",
  attentionCheckEvery: "Each annotator gets one attention check in every so many items. 0 gives none.",
  holdMinutes: "How long an item stays with an annotator who shows no sign of work, before others can have it.",
  seed: "Decides each annotator's order, the attention checks, and which positions are drawn from a dataset.",
};

@Entity("studies")
@ObjectType("Blind human rating of two or more tutor conditions.")
export class Study extends Row {
  @References(() => Experiment, { nullable: true, onDelete: "SET NULL" })
  experimentId!: string | null;

  @Column("text", { default: "DRAFT" })
  @Field(() => StudyState, "Where it stands.")
  state!: StudyState;

  @Column("text")
  @Field(() => String, SETTINGS.name)
  name!: string;

  @Column("text")
  @Field(() => String, SETTINGS.instructions)
  instructions!: string;

  @Column("text")
  @Field(() => String, SETTINGS.studentProfile)
  studentProfile!: string;

  @Column("jsonb")
  @Field(() => [Scale], SETTINGS.rubric)
  rubric!: Scale[];

  @Column("int")
  @Field(() => Int, SETTINGS.ratersPerItem)
  ratersPerItem!: number;

  @Column("int")
  @Field(() => Int, SETTINGS.itemsPerAnnotator)
  itemsPerAnnotator!: number;

  @Column("int")
  @Field(() => Int, SETTINGS.attentionCheckEvery)
  attentionCheckEvery!: number;

  @Column("float8")
  @Field(() => Float, SETTINGS.holdMinutes)
  holdMinutes!: number;

  @Column("int")
  @Field(() => Int, SETTINGS.seed)
  seed!: number;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When a lead lifted the blind before the study had closed, if one did.", NULLABLE)
  unblindedEarlyAt!: Date | null;

  /** Set while imported ratings are being stored: its rows with higher serials than these do not count yet. */
  @Column("jsonb", { nullable: true })
  importingAfter!: { annotator: number; assignment: number } | null;

  @Column("boolean", { default: false })
  @Field(() => Boolean, "Whether it is the demo that `removeDemo` deletes.")
  isDemo!: boolean;
}

export const isUnblinded = ({ state, unblindedEarlyAt }: Study): boolean =>
  state === "CLOSED" || unblindedEarlyAt !== null;
