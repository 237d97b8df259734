import { Column, Entity, Unique } from "typeorm";
import type { Domain } from "../../core/records.ts";
import { Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";

@Entity("guidance_modes")
@Unique(["domain", "key"])
@ObjectType("A teaching style within a domain.")
export class GuidanceMode extends Row {
  @Column("text")
  @Field(() => DomainEnum, "Where it is used.")
  domain!: Domain;

  @Column("text")
  @Field(() => String, "What records and results call it, such as `socratic`.")
  key!: string;

  @Column("text")
  @Field(() => String, "What people call it.")
  name!: string;

  @Column("text")
  @Field(() => String, "How a tutor teaches in it.")
  description!: string;

  @Column("boolean")
  @Field(() => Boolean, "Whether its guidance spells the correction out, so that copying is enough.")
  statesAnswer!: boolean;

  @Column("boolean")
  @Field(() => Boolean, "Whether it comes with StudentSim Lab.")
  builtIn!: boolean;
}
