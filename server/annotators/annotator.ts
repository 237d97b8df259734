import { Column, Entity, Unique, VirtualColumn } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, Int, NULLABLE, ObjectType } from "../graphql/decorators.ts";
import { Study } from "../studies/study.ts";
import { Token } from "../users/token.ts";
import { User } from "../users/user.ts";

/** All their assignments, which an index alone can count, less the few that are unrated or attention checks. */
export function ratedBy(annotator: string): string {
  const own = `SELECT count(*) FROM assignments own WHERE own."annotatorId" = ${annotator}.id`;
  const checks = `SELECT id FROM study_items WHERE "studyId" = ${annotator}."studyId" AND "conditionId" IS NULL`;
  return `SELECT (${own}) - (${own} AND own."studyId" = ${annotator}."studyId" AND own.status <> 'RATED')
    - (${own} AND own.status = 'RATED' AND own."itemId" = ANY(ARRAY(${checks})))`;
}

@Entity("annotators")
@Unique(["studyId", "number"])
@Unique(["studyId", "userId"])
@ObjectType("One person who rates in one study.")
export class Annotator extends Row {
  @References(() => Study)
  studyId!: string;

  @Column("int")
  number!: number;

  @Column("text")
  label!: string;

  /** They come in by a link, which carries this token, or with the account below. */
  @References(() => Token, { nullable: true, onDelete: "SET NULL" })
  tokenId!: string | null;

  @References(() => User, { nullable: true, onDelete: "SET NULL" })
  userId!: string | null;

  @Column("boolean", { default: false })
  @Field(() => Boolean, "Whether they are a lead, who may have seen the items with their conditions.")
  isLead!: boolean;

  @Column("boolean", { default: false })
  @Field(() => Boolean, "Whether their ratings were gathered elsewhere.")
  isImported!: boolean;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When their access ends. Null once it is revoked, and for imported raters.", NULLABLE)
  expiresAt!: Date | null;

  @Column("timestamptz", { nullable: true })
  @Field(() => Date, "When they began.", NULLABLE)
  startedAt!: Date | null;

  @Column("int", { nullable: true })
  @Field(() => Int, "Their chess rating, in their own words.", NULLABLE)
  chessRating!: number | null;

  @VirtualColumn("int", { query: ratedBy })
  @Field(() => Int, "How many items they have rated, without attention checks.")
  rated!: number;
}

export const pseudonymOf = ({ number }: Pick<Annotator, "number">): string => `A${String(number).padStart(2, "0")}`;
