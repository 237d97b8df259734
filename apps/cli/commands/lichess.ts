import { Command, InvalidArgumentError, Option } from "commander";
import { MAX_FETCHED_GAMES, SPEEDS } from "../../../core/jobs/fetch-games.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { followJob } from "../follow-jobs.ts";
import { followImport, type Imported, printImported } from "../imported.ts";
import { print } from "../output.ts";
import { wholeNumber } from "../parsers.ts";

interface LichessOptions extends ConnectOptions {
  update?: string;
  name?: string;
  maxGames?: number;
  speeds?: string[];
  since?: string;
  trainRecords?: number;
  testRecords?: number;
  seed?: number;
}

const IMPORT =
  "mutation ($input: ImportFromLichessInput!) { dataset: importFromLichess(input: $input) { id fetchJob { id } } }";
const FETCH =
  "mutation ($id: ID!, $usernames: [String!]) { job: fetchNewGames(datasetId: $id, usernames: $usernames) { id } }";
const FIRST_IMPORT_ONLY = ["maxGames", "speeds", "since", "trainRecords", "testRecords", "seed", "name"];

function date(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text)) return new Date(text).toISOString();
  throw new InvalidArgumentError("Give a date such as 2025-09-01.");
}

async function importPlayers(client: Client, usernames: string[], options: LichessOptions): Promise<Imported> {
  const { name, maxGames, speeds, since, trainRecords, testRecords, seed } = options;
  const input = { usernames, name, maxGames, speeds, since, trainRecords, testRecords, seed };
  const { dataset } = await client.query<{ dataset: { id: string; fetchJob: { id: string } } }>(IMPORT, { input });
  await followJob(client, dataset.fetchJob.id);
  return followImport(client, dataset.id);
}

/** Null if there are no new games. */
async function update(client: Client, id: string, usernames: string[]): Promise<Imported | null> {
  await followJob(client, (await client.query<{ job: { id: string } }>(FETCH, { id, usernames })).job.id);
  const { versions } = await client.read<{ versions: { id: string }[] }>("dataset", id, "versions { id }");
  const latest = versions[versions.length - 1].id;
  return latest === id.toLowerCase() ? null : followImport(client, latest);
}

export const lichessCommand = connectable(new Command("lichess"))
  .description("make a dataset from players' games on Lichess, or fetch their new games")
  .argument("[usernames...]", "the students; with --update, those who join")
  .addOption(
    new Option("--update <dataset>", "fetch new games for the dataset with this id, as a new version").conflicts(
      FIRST_IMPORT_ONLY,
    ),
  )
  .option("--max-games <n>", "each player's latest games (default: 300)", wholeNumber(2, MAX_FETCHED_GAMES))
  .option("--speeds <a,b>", `of ${SPEEDS.join(", ")} (default: blitz,rapid,classical)`, (text) => text.split(","))
  .option("--since <date>", "only games since this day, in UTC", date)
  .option("--train-records <n>", "training records per student", wholeNumber(1, 1_000_000))
  .option("--test-records <n>", "test records per student", wholeNumber(1, 1_000_000))
  .option("--seed <n>", "decides everything random (default: 42)", wholeNumber(0))
  .option("--name <name>", "a name for the dataset")
  .action(async (words: string[], options: LichessOptions) => {
    const usernames = words.flatMap((word) => word.split(",")).filter(Boolean);
    const work = (client: Client): Promise<Imported | null> =>
      options.update ? update(client, options.update, usernames) : importPlayers(client, usernames, options);
    const imported = await withServer(options, work, { runsJobs: true, makesLab: true });
    if (imported) printImported(imported, options.json);
    else print(options.json, { dataset: null }, () => "There are no new games, so there is no new version.");
  });
