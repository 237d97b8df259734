import { Column, Entity } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { Row } from "../database/row.ts";
import { Field, Int, ObjectType } from "../graphql/decorators.ts";

@Entity("priors")
@ObjectType("A Leela-format chess network that a lead supplied, such as Maia.")
export class Prior extends Row {
  @Column("text")
  @Field(() => String, "Its name.")
  name!: string;

  @Column("int")
  @Field(() => Int, "Of the people whose moves it predicts. A game goes to the experiment's prior nearest in rating.")
  rating!: number;

  @Column("jsonb")
  file!: FileRef;
}
