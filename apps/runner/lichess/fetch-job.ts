/** Downloads each player's games into a file. The log and the phase count players, and name none. */
import { setTimeout } from "node:timers/promises";
import { InputError } from "../../../core/input-error.ts";
import type { FetchGamesInput, FetchGamesResult } from "../../../core/jobs/fetch-games.ts";
import type { JobContext } from "../job-context.ts";
import { writeJsonLines } from "../json-lines.ts";
import { type Game, gamesOf, type Pause, UnknownPlayer } from "./lichess-client.ts";

/** The server reads `pausedUntil`, and holds later jobs to it should this one be cancelled. */
type Checkpoint = FetchGamesResult & { pausedUntil: number };

export async function fetchGames(input: FetchGamesInput, context: JobContext): Promise<FetchGamesResult> {
  const { lichess, accounts } = input;
  const earlier = (await context.lastCheckpoint<Checkpoint>())?.accounts ?? [];
  const fetched = earlier.filter(({ id }) => accounts.some((account) => account.id === id));
  const save = (pausedUntil: number): Promise<void> => context.saveCheckpoint({ accounts: fetched, pausedUntil });

  const pause: Pause = async (milliseconds, reason) => {
    const phase = `${reason} Waiting ${Math.ceil(milliseconds / 1000)} s.`;
    context.log(phase);
    await context.progress(fetched.length / accounts.length, phase);
    await save(Date.now() + milliseconds);
    await setTimeout(milliseconds);
  };
  if (input.pausedUntil > Date.now()) await pause(input.pausedUntil - Date.now(), "An earlier fetch had to pause.");

  for (const [index, account] of accounts.entries()) {
    if (fetched.some(({ id }) => id === account.id)) continue;
    const player = `Player ${index + 1} of ${accounts.length}`;
    const isFirst = account.latestGameTime === null;
    const tally = { games: 0, latestGameTime: 0 };
    async function* counted(): AsyncGenerator<Game> {
      for await (const game of gamesOf(lichess, account, pause)) {
        tally.latestGameTime = Math.max(tally.latestGameTime, game.createdAt);
        const share = Math.min(++tally.games / account.filter.maxGames, 1);
        await context.progress((index + share) / accounts.length, `${player}: ${tally.games} games`);
        yield game;
      }
    }
    try {
      const { file } = await writeJsonLines(context, counted());
      if (tally.games > 0) fetched.push({ id: account.id, file, ...tally });
      else if (isFirst) throw new InputError(`"${account.username}" has no games at these speeds and dates.`);
      context.log(`${player}: ${tally.games} new games.`);
    } catch (error) {
      if (isFirst || !(error instanceof UnknownPlayer)) throw error;
      context.log(`${player} has closed their account. Their earlier games stay.`);
    }
    await save(0);
  }
  await context.progress(1, "Fetched");
  return { accounts: fetched };
}
