import { Column, Entity } from "typeorm";
import { Row } from "../database/row.ts";

/**
 * One attempt in an executor's hands. It is stored before the executor is asked, and deleted only once the executor
 * says that the work is over. So it can outlast its job, and one that no job points to is work to be killed.
 */
@Entity("dispatches")
export class Dispatch extends Row {
  @Column("text")
  executor!: string;

  /** An executor may show the ticket to others, so it is good for one thing, once: to begin the attempt. */
  @Column("text", { unique: true })
  ticketHash!: string;

  /** Where its runner looks for the server. */
  @Column("text")
  serverUrl!: string;

  /** Set by a temporary server. */
  @Column("boolean")
  endsWithServer!: boolean;

  @Column("text", { array: true })
  devices!: string[];

  /** The executor's own id, once it has answered. */
  @Column("text", { nullable: true })
  handle!: string | null;
}
