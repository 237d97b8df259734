import { randomUUID } from "node:crypto";
import { IsNull } from "typeorm";
import { z } from "zod";
import { MAX_FETCHED_GAMES, SPEEDS } from "../../core/jobs/fetch-games.ts";
import { importOptionsSchema } from "../../core/jobs/import.ts";
import { insertAll } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { defaultName, nameSchema } from "../datasets/dataset-service.ts";
import { intactUploads, requireGrowable } from "../datasets/version-service.ts";
import { refuseErased } from "../erasure/tombstones.ts";
import { parsed, Refusal, validated } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { accountsOf, LichessAccount } from "./lichess-account.ts";

export const DEFAULT_MAX_GAMES = 300;
const MAX_USERNAMES = 200;
/** The earliest `since` that Lichess takes. */
const EARLIEST_TIME = 1_356_998_400_070;
const FETCH = { kind: "FETCH_GAMES", name: "Fetch games", experimentId: null } as const;

const usernamesSchema = z
  .array(z.string().trim().toLowerCase())
  .max(MAX_USERNAMES)
  .refine(
    (usernames) => usernames.every((username) => /^[\w-]{2,30}$/.test(username)),
    "A Lichess username has 2 to 30 letters, digits, hyphens and underscores.",
  )
  .transform((usernames) => [...new Set(usernames)]);

const requestSchema = z.object({
  usernames: usernamesSchema.refine(({ length }) => length > 0, "Give a username."),
  name: nameSchema.optional(),
  maxGames: z.int().min(2).max(MAX_FETCHED_GAMES).default(DEFAULT_MAX_GAMES),
  speeds: z.array(z.enum(SPEEDS)).min(1).default(["blitz", "rapid", "classical"]),
  since: z
    .date()
    .transform((date) => Math.max(date.getTime(), EARLIEST_TIME))
    .optional(),
});

export async function importFromLichess(lab: Lab, input: object): Promise<Dataset> {
  const { usernames, name = defaultName("Lichess"), ...filter } = validated(requestSchema, input);
  const options = validated(importOptionsSchema, { ...input, studentNames: usernames });
  await refuseErased(lab.db, "chess", usernames, "usernames");
  const id = randomUUID();
  return JobGraph.change(lab, id, async (graph) => {
    const { db } = graph;
    const source = { domain: "chess", sourceKind: "files", provenance: "MEASURED" } as const;
    await db.insert(Dataset, { ...source, id, name, options, uploadIds: [] });
    const accounts = usernames.map((username) => ({ datasetId: id, username, filter }));
    await insertAll(db, LichessAccount, accounts);
    await graph.add({ kind: "IMPORT", name: "Import", experimentId: null }, [await graph.add(FETCH)]);
    return db.findOneByOrFail(Dataset, { id });
  });
}

export async function fetchNewGames(lab: Lab, datasetId: string, newcomers: string[]): Promise<Job> {
  const { usernames } = parsed(z.object({ usernames: usernamesSchema }), { usernames: newcomers });
  return JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    await intactUploads(db, await requireGrowable(db, datasetId));
    // Those that an earlier fetch failed on, as for a mistyped name.
    await db.delete(LichessAccount, { datasetId, latestGameTime: IsNull() });
    const accounts = await accountsOf(db, datasetId);
    if (accounts.length === 0) throw new Refusal("CONFLICT", "This dataset was not fetched from Lichess.");
    const known = accounts.map(({ username }) => username);
    await refuseErased(db, "chess", [...known, ...usernames], "usernames");
    const added = usernames.filter((username) => !known.includes(username));
    const rows = added.map((username) => ({ datasetId, username, filter: accounts[0].filter }));
    await insertAll(db, LichessAccount, rows);
    return graph.add(FETCH);
  });
}
