import { Column, Entity } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";

/** Everyone in a dataset's files, as lines of `RosterEntry`. */
@Entity("rosters")
export class Roster extends Row {
  @References(() => Dataset)
  datasetId!: string;

  @Column("jsonb")
  file!: FileRef;
}

/** The one key under which this lab hashes names. Its migration makes it. */
@Entity("roster_keys")
export class RosterKey extends Row {
  @Column("text")
  key!: string;
}
