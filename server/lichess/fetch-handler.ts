import { randomUUID } from "node:crypto";
import type { EntityManager } from "typeorm";
import { type FetchGamesInput, type FetchGamesResult, fetchGamesResultSchema } from "../../core/jobs/fetch-games.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nextVersionOf } from "../datasets/succession.ts";
import { StoredFile } from "../files/stored-file.ts";
import { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { accountsOf, copyAccounts, LichessAccount } from "./lichess-account.ts";

/** A fetch for a dataset that is already imported belongs to that one, so that no news leaves no empty version. */
async function addVersion(
  db: EntityManager,
  dataset: Dataset,
  accounts: LichessAccount[],
  uploadIds: string[],
  newStudents: string[],
): Promise<void> {
  const datasetId = randomUUID();
  await db.insert(Dataset, { ...(await nextVersionOf(db, dataset, uploadIds, newStudents)), id: datasetId });
  await db.insert(Job, { kind: "IMPORT", name: "Import", datasetId, dependencyIds: [] });
  await copyAccounts(db, accounts, datasetId);
}

export const fetchGamesHandler: JobHandler<FetchGamesResult> = {
  weight: 20,
  result: fetchGamesResultSchema,

  async input(db, { datasetId }, { lichess }): Promise<FetchGamesInput> {
    const { uploadIds } = await db.findOneByOrFail(Dataset, { id: datasetId });
    const accounts = (await accountsOf(db, datasetId)).map(({ id, username, filter, ...held }) => {
      // An erasure deletes a file that holds a game against the erased student.
      const isIntact = held.uploadIds.every((upload) => uploadIds.includes(upload));
      return { id, username, filter, latestGameTime: isIntact ? held.latestGameTime : null };
    });
    const [{ pausedUntil }] = await db.sql<{ pausedUntil: number }[]>`
      SELECT coalesce(max((checkpoint ->> 'pausedUntil')::float8), 0) AS "pausedUntil"
      FROM jobs WHERE kind = 'FETCH_GAMES'`;
    return { lichess, accounts, pausedUntil };
  },

  async save(db, { datasetId }, result) {
    const dataset = await db.findOneByOrFail(Dataset, { id: datasetId });
    const accounts = await accountsOf(db, datasetId);
    const newStudents = accounts
      .filter(({ latestGameTime }) => latestGameTime === null)
      .map(({ username }) => username);
    const uploadIds = [...dataset.uploadIds];
    for (const account of accounts) {
      const news = result.accounts.find(({ id }) => id === account.id);
      if (!news) continue;
      const { id } = news.file;
      account.uploadIds = [...account.uploadIds.filter((upload) => uploadIds.includes(upload)), id];
      account.latestGameTime = news.latestGameTime;
      uploadIds.push(id);
      // As an upload it lives for as long as any version is made from it.
      const name = `lichess-${uploadIds.length}.ndjson.gz`;
      await db.update(StoredFile, id, { name, jobId: null, attempt: null });
    }
    if (dataset.contentHash === null) {
      await db.update(Dataset, datasetId, { uploadIds });
      await db.save(LichessAccount, accounts);
    } else if (uploadIds.length > dataset.uploadIds.length)
      await addVersion(db, dataset, accounts, uploadIds, newStudents);
  },
};
