import { Column, Entity, Unique, VirtualColumn } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, Int, ObjectType } from "../graphql/decorators.ts";
import { Study } from "./study.ts";

@Entity("conditions")
@Unique(["studyId", "name"])
@ObjectType("One of the tutors that a study compares.")
export class Condition extends Row {
  @References(() => Study)
  studyId!: string;

  @Column("text")
  @Field(() => String, "Its name. Annotators never see it.")
  name!: string;

  @Column("text")
  @Field(() => String, "Where its responses came from.")
  source!: string;

  @VirtualColumn("int", { query: (alias) => `SELECT count(*) FROM study_items WHERE "conditionId" = ${alias}.id` })
  @Field(() => Int, "How many positions it has a response for.")
  itemCount!: number;
}
