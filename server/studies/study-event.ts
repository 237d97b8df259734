import { Column, Entity, type EntityManager } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";
import { Study } from "./study.ts";

/** The results look for these two, and repeat them. */
export const UNBLINDED = "Unblinded the study early, giving the reason:";
export const ACCEPTED_GIVEAWAYS = "Accepted text that may give a condition away";

@Entity("study_events")
@ObjectType("Something that a lead did to a study. These cannot be changed.")
export class StudyEvent extends Row {
  @References(() => Study)
  studyId!: string;

  @Column("text")
  @Field(() => String, "Who did it.")
  actor!: string;

  @Column("text")
  @Field(() => String, "What they did.")
  action!: string;
}

export async function logEvent(db: EntityManager, study: Study, actor: string, action: string): Promise<void> {
  await db.insert(StudyEvent, { studyId: study.id, actor, action });
}
