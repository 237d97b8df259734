import { Column, Entity } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Role } from "./role.ts";
import { User } from "./user.ts";

/** A browser's session or an API token. Only the secret's hash is kept. */
@Entity("tokens")
@ObjectType("A credential for `Authorization: Bearer`. Its secret is shown once, when it is made.")
export class Token extends Row {
  /** "local" is the one that the command line finds in the data directory, and "link" is in an annotator's link. */
  @Column("text")
  kind!: "session" | "api" | "local" | "link";

  @Column("text", { unique: true })
  secretHash!: string;

  @Column("text")
  @Field(() => String, "What it is for.")
  name!: string;

  @Column("text")
  @Field(() => Role, "What it may do.")
  role!: Role;

  @References(() => User, { nullable: true })
  userId!: string | null;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When it stops working, if ever.", NULLABLE)
  expiresAt!: Date | null;
}
