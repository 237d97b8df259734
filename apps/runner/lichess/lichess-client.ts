/** Lichess's export of a player's games: https://lichess.org/api#tag/games/GET/api/games/user/{username} */
import { z } from "zod";
import { InputError } from "../../../core/input-error.ts";
import { type LichessSettings, MAX_FETCHED_GAMES, type WantedGames } from "../../../core/jobs/fetch-games.ts";
import { MAX_LINE_CHARACTERS } from "../../../formats/limits.ts";

/** Lichess asks for a minute after a 429, and says that some limits need longer. */
const RATE_LIMIT_PAUSES_MS = [60_000, 120_000, 240_000];
const FAULT_PAUSES_MS = [1000, 5000, 15_000];

const gameSchema = z.looseObject({ id: z.string(), createdAt: z.number() });
export type Game = z.infer<typeof gameSchema>;

/** Resolves when the next request may be sent. */
export type Pause = (milliseconds: number, reason: string) => Promise<void>;

export class UnknownPlayer extends InputError {}
class RateLimit extends Error {}

async function* gamesIn(body: ReadableStream<Uint8Array>): AsyncGenerator<Game> {
  let unfinished = "";
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    if (unfinished.length > MAX_LINE_CHARACTERS) throw new Error("a line was too long to be a game");
    for (const line of lines) if (line.trim()) yield gameIn(line);
  }
  if (unfinished.trim()) yield gameIn(unfinished);
}

/** A parser's own message would quote the line, with the names in it. */
function gameIn(line: string): Game {
  try {
    return gameSchema.parse(JSON.parse(line));
  } catch {
    throw new Error("a line was not a whole game");
  }
}

function headersFor({ tokenVariable }: LichessSettings): Record<string, string> {
  const headers = { Accept: "application/x-ndjson", "User-Agent": "StudentSim Lab" };
  if (!tokenVariable) return headers;
  const token = process.env[tokenVariable]?.trim();
  if (token && /^[!-~]+$/.test(token)) return { ...headers, Authorization: `Bearer ${token}` };
  throw new InputError(`The Lichess token must be in the environment variable ${tokenVariable}.`);
}

async function* request(settings: LichessSettings, username: string, query: object): AsyncGenerator<Game> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const url = `${settings.baseUrl}/api/games/user/${encodeURIComponent(username)}?${new URLSearchParams(given)}`;
  // A redirect would take the request to a host that the operator has not named.
  const { status, body } = await fetch(url, { headers: headersFor(settings), redirect: "manual" });
  if (status === 200 && body) return yield* gamesIn(body);
  await body?.cancel();
  if (status === 429) throw new RateLimit("it answered 429, too many requests");
  if (status >= 500) throw new Error(`it answered ${status}`);
  if (status === 404) throw new UnknownPlayer(`Lichess has no player "${username}", or their account is closed.`);
  throw new InputError(`Lichess answered ${status}. Check \`lichess\` in the configuration, and its token.`);
}

/**
 * The player's latest games, or all those after the latest that we hold. A stream can end early and still look whole,
 * so each is followed by a request for what lies beyond its last game, until one brings nothing new.
 */
export async function* gamesOf(settings: LichessSettings, wanted: WantedGames, pause: Pause): AsyncGenerator<Game> {
  const { username, filter, latestGameTime } = wanted;
  const isFirst = latestGameTime === null;
  // Oldest first when catching up, so that reaching the limit leaves no gap behind.
  const [sort, limit] = isFirst ? ["dateDesc", filter.maxGames] : ["dateAsc", MAX_FETCHED_GAMES];
  const range: { since?: number; until?: number } = { since: isFirst ? filter.since : latestGameTime + 1 };
  const content = { perfType: filter.speeds.join(), evals: true, clocks: true };
  const seen = new Set<string>();

  for (let faults = 0; seen.size < limit; ) {
    const before = seen.size;
    try {
      // The game at the bound may come again.
      const max = limit - before + Math.min(before, 1);
      for await (const game of request(settings, username, { ...content, ...range, sort, max })) {
        if (seen.has(game.id)) continue;
        seen.add(game.id);
        range[isFirst ? "until" : "since"] = game.createdAt;
        faults = 0;
        yield game;
        if (seen.size === limit) return;
      }
      if (seen.size === before) return;
    } catch (error) {
      if (error instanceof InputError) throw error;
      const pauses = error instanceof RateLimit ? RATE_LIMIT_PAUSES_MS : FAULT_PAUSES_MS;
      const reason = `A request to Lichess failed: ${(((error as Error).cause ?? error) as Error).message}.`;
      // Even the last fault is waited out, as another job's request may come next.
      await pause(pauses[faults], reason);
      if (++faults === pauses.length) throw new Error(`${reason} Retry later.`);
    }
  }
}
