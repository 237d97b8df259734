import { Column, Entity } from "typeorm";
import { References, Row } from "../database/row.ts";
import { Job } from "../jobs/job.ts";

/** Either an upload, which has a name, or the output of one attempt of a job. */
@Entity("files")
export class StoredFile extends Row {
  @Column("text")
  sha256!: string;

  @Column("bigint")
  bytes!: number;

  @Column("text", { nullable: true })
  name!: string | null;

  @References(() => Job, { nullable: true, onDelete: "SET NULL" })
  jobId!: string | null;

  @Column("int", { nullable: true })
  attempt!: number | null;
}
