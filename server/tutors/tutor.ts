import { Column, Entity } from "typeorm";
import type { GuidanceMode } from "../../core/domains/chess/guidance/wording.ts";
import { Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";

@Entity("tutors")
@ObjectType("Something that writes guidance for a mistake.")
export class Tutor extends Row {
  @Column("text", { unique: true })
  @Field(() => String, "Its name.")
  name!: string;

  @Column("text")
  @Field(() => String, "How it comes by its words.")
  description!: string;

  @Column("text")
  @Field(() => String, "The key of the guidance mode that it teaches in.")
  mode!: GuidanceMode;
}
