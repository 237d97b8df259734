import { Column, Entity } from "typeorm";
import { Row } from "../database/row.ts";
import { defineEnum, Field, ID, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Role } from "../users/role.ts";

export const AuditKind = defineEnum("AuditKind", "What sort of act an audit event records.", {
  CHANGE: "Any mutation that is none of the others.",
  SESSION: "Signing in or out, joining, or changing one's password.",
  FILE: "An upload or a download.",
  RATING: "An annotator's step in a study. It names the study at most, and never the item.",
});
export type AuditKind = keyof typeof AuditKind;

export const AuditOutcome = defineEnum("AuditOutcome", "What came of an act.", {
  SUCCEEDED: "It was carried out.",
  REFUSED: "The caller's role or credentials did not allow it.",
});
export type AuditOutcome = keyof typeof AuditOutcome;

/** It has no foreign keys, since it outlives what it names, and no column that an argument's text could reach. */
@Entity("audit_events")
@ObjectType("Who did what, and when. Nothing changes or deletes one.")
export class AuditEvent extends Row {
  @Column("text")
  @Field(() => AuditKind, "What sort of act it was.")
  kind!: AuditKind;

  @Column("text")
  @Field(() => String, "The mutation's name, or `upload` or `download`.")
  action!: string;

  @Column("text")
  @Field(() => AuditOutcome, "What came of it.")
  outcome!: AuditOutcome;

  @Column("text", { nullable: true })
  @Field(() => String, "The name that the person or token had then. Null for someone not signed in.", NULLABLE)
  actor!: string | null;

  @Column("text", { nullable: true })
  @Field(() => Role, "The role that they had then.", NULLABLE)
  role!: Role | null;

  @Column("uuid", { nullable: true })
  @Field(() => ID, "Their account, or the one whose password was got wrong.", NULLABLE)
  userId!: string | null;

  @Column("uuid", { nullable: true })
  @Field(() => ID, "Their session or API token.", NULLABLE)
  tokenId!: string | null;

  @Column("uuid", { array: true })
  @Field(() => [ID], "The id of what it made or changed, and those among its arguments.")
  ids!: string[];

  @Column("text", { array: true })
  @Field(() => [String], "Its enum and Boolean arguments, such as `role: LEAD`, or the pattern of a file's route.")
  choices!: string[];
}
