import { z } from "zod";
import { baseUrl, keyVariable } from "../endpoints/endpoint.ts";
import { fileRefSchema } from "./protocol.ts";

export const SPEEDS = ["ultraBullet", "bullet", "blitz", "rapid", "classical", "correspondence"] as const;

/** Of one player, in one fetch. At Lichess's 20 games a second, these take eight minutes. */
export const MAX_FETCHED_GAMES = 10_000;

export const lichessSchema = z
  .strictObject({ baseUrl: baseUrl.default("https://lichess.org"), tokenVariable: keyVariable.optional() })
  .prefault({});
export type LichessSettings = z.infer<typeof lichessSchema>;

/** Times are Unix milliseconds. */
export interface GameFilter {
  speeds: (typeof SPEEDS)[number][];
  maxGames: number;
  since?: number;
}

export interface WantedGames {
  username: string;
  filter: GameFilter;
  /** When the latest game that we hold began. Null if we hold none. */
  latestGameTime: number | null;
}

export interface FetchGamesInput {
  lichess: LichessSettings;
  accounts: (WantedGames & { id: string })[];
  /** The end of a pause that an earlier job had to begin. */
  pausedUntil: number;
}

export const fetchGamesResultSchema = z.object({
  /** Only those with new games. */
  accounts: z.array(z.object({ id: z.uuid(), file: fileRefSchema, games: z.int(), latestGameTime: z.number() })),
});
export type FetchGamesResult = z.infer<typeof fetchGamesResultSchema>;
