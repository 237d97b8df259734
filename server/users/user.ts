import { Column, Entity } from "typeorm";
import { Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { Role } from "./role.ts";

@Entity("users")
@ObjectType("A person with an account.")
export class User extends Row {
  @Column("text")
  @Field(() => String, "What others see.")
  name!: string;

  @Column("text", { unique: true })
  @Field(() => String, "What they sign in with, in lower case. No mail is ever sent.")
  email!: string;

  @Column("text")
  @Field(() => Role, "What they may do.")
  role!: Role;

  @Column("text")
  passwordHash!: string;
}
