import { Column, Entity, Unique } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Study } from "./study.ts";

@Entity("study_positions")
@Unique(["studyId", "label"])
@ObjectType("A student's mistake that the conditions respond to. Moves are in UCI notation.")
export class StudyPosition extends Row {
  @References(() => Study)
  studyId!: string;

  @Column("text")
  @Field(() => String, "Its name in the source file, or a number.")
  label!: string;

  @Column("text")
  @Field(() => String, "The position before the mistake.")
  fen!: string;

  @Column("text")
  @Field(() => String, "The mistake.")
  wrongMove!: string;

  @Column("text", { nullable: true })
  @Field(() => String, "A better move, where one is known. Annotators never see it.", NULLABLE)
  betterMove!: string | null;

  @Column("boolean")
  @Field(() => Boolean, "Whether it comes from a generated game.")
  isSynthetic!: boolean;
}

/** The move counters are left out, since files differ in whether they have them. */
export const positionKey = ({ fen, wrongMove }: { fen: string; wrongMove: string }): string =>
  `${fen.split(" ", 4).join(" ")} ${wrongMove}`;
