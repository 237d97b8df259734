import { z } from "zod";
import {
  type GameReader,
  nonStandard,
  secondsFor,
  UNDATED,
  type WrittenGame,
  type WrittenPlayer,
} from "./written-game.ts";

const playerSchema = z.object({
  user: z.object({ name: z.string(), title: z.string().nullish() }).nullish(),
  rating: z.int32().nullish(),
  aiLevel: z.number().nullish(),
});

/** Without a zone, as data frames write it, a time is in UTC. */
const isoTimeSchema = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d/)
  .transform((text) => Date.parse(/:\d\d(\.\d+)?$/.test(text) && !/[+-]\d\d:\d\d$/.test(text) ? `${text}Z` : text))
  .pipe(z.number());

const gameSchema = z.object({
  variant: z.string().optional(),
  initialFen: z.string().optional(),
  createdAt: z.union([z.number(), isoTimeSchema], "expected milliseconds or an ISO time").nullish(),
  players: z.object({ white: playerSchema, black: playerSchema }),
  clock: z
    .object({ initial: z.int32().min(0), increment: z.int32().min(0) })
    .nullish()
    .catch(null),
  moves: z.string().default(""),
  /** One entry per ply. */
  analysis: z.array(z.object({ best: z.string().nullish() })).nullish(),
});

const NOBODY: WrittenPlayer = { name: "", rating: null, isProgram: false };

/** Games as the Lichess API exports them: one JSON object per line. */
export class LichessJsonReader implements GameReader {
  constructor(private readonly onGame: (game: WrittenGame) => void) {}

  readLine(text: string, line: number): void {
    if (text.trim() !== "") this.onGame(readGame(text, line));
  }

  end(): void {}
}

function readGame(text: string, line: number): WrittenGame {
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    return unreadable(line, "the line is not a whole JSON object; Lichess JSON has one game per line");
  }
  const { data, error } = gameSchema.safeParse(json);
  if (error)
    return unreadable(line, `not a Lichess game (${error.issues[0].path.join(".")}: ${error.issues[0].message})`);
  return {
    line,
    players: [playerOf(data.players.white), playerOf(data.players.black)],
    // To the second, as in PGN, so that a game given in both formats is seen to be repeated.
    time: typeof data.createdAt === "number" ? Math.floor(data.createdAt / 1000) * 1000 : UNDATED,
    seconds: data.clock ? secondsFor(data.clock.initial, data.clock.increment) : undefined,
    moves: data.moves.match(/\S+/g) ?? [],
    betterMoves: new Map(data.analysis?.flatMap(({ best }, ply) => (best ? [[ply, best]] : []))),
    skip: nonStandard(data.variant, data.initialFen),
  };
}

function playerOf({ user, rating, aiLevel }: z.infer<typeof playerSchema>): WrittenPlayer {
  return {
    name: user?.name.trim() ?? "",
    rating: rating ?? null,
    isProgram: Boolean(aiLevel) || user?.title === "BOT",
  };
}

function unreadable(line: number, cause: string): WrittenGame {
  const skip = { reason: "unreadable", cause } as const;
  return { line, players: [NOBODY, NOBODY], time: UNDATED, moves: [], betterMoves: new Map(), skip };
}
