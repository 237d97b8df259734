import { Column, Entity, type EntityManager } from "typeorm";
import type { GameFilter } from "../../core/jobs/fetch-games.ts";
import { insertAll, References, Row } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";

/** A player whose games a dataset was fetched from. Each version has rows of its own. */
@Entity("lichess_accounts")
export class LichessAccount extends Row {
  @References(() => Dataset)
  datasetId!: string;

  /** An outside name, in lower case. */
  @Column("text")
  username!: string;

  @Column("jsonb")
  filter!: GameFilter;

  /** The dataset's files that hold their games, one for each fetch. */
  @Column("uuid", { array: true, default: "{}" })
  uploadIds!: string[];

  /** Null until their first games have come. */
  @Column("float8", { nullable: true })
  latestGameTime!: number | null;
}

export function accountsOf(db: EntityManager, datasetId: string): Promise<LichessAccount[]> {
  return db.find(LichessAccount, { where: { datasetId }, order: { serial: "ASC" } });
}

/** Hands those that have been fetched on to a new version. */
export function copyAccounts(db: EntityManager, accounts: LichessAccount[], datasetId: string): Promise<void> {
  const copies = accounts
    .filter(({ latestGameTime }) => latestGameTime !== null)
    .map(({ username, filter, uploadIds, latestGameTime }) => ({
      datasetId,
      username,
      filter,
      uploadIds,
      latestGameTime,
    }));
  return insertAll(db, LichessAccount, copies);
}
