import { Column, Entity } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { Role } from "./role.ts";
import { User } from "./user.ts";

@Entity("invitations")
@ObjectType("A link that works once, to make an account or to set a new password.")
export class Invitation extends Row {
  @Column("text", { unique: true })
  secretHash!: string;

  @Column("text")
  @Field(() => Role, "The role of the account.")
  role!: Role;

  /** Whose password it sets. */
  @References(() => User, { nullable: true })
  userId!: string | null;

  @Column("timestamptz")
  @Field(() => Date, "When it stops working.")
  expiresAt!: Date;
}
