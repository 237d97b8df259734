import { Column, Entity, type EntityManager } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Field, Int, ObjectType } from "../graphql/decorators.ts";
import { Job } from "./job.ts";

const MAX_LINE_CHARACTERS = 10_000;

@Entity("log_lines")
@ObjectType("A line of a job's log.")
export class LogLine extends Row {
  @References(() => Job)
  jobId!: string;

  @Column("int")
  @Field(() => Int, "The attempt that wrote it.")
  attempt!: number;

  @Column("text")
  @Field(() => String, "The text.")
  message!: string;
}

/** A job may quote any file, and PostgreSQL's text cannot hold a NUL. */
export const storable = (text: string): string => text.slice(0, MAX_LINE_CHARACTERS).replaceAll("\0", "\uFFFD");

export async function appendLog(db: EntityManager, job: Job, messages: string[]): Promise<void> {
  if (messages.length === 0) return;
  await db.query(`INSERT INTO log_lines ("jobId", attempt, message) SELECT $1, $2, unnest($3::text[])`, [
    job.id,
    job.attempt,
    messages.map(storable),
  ]);
}
