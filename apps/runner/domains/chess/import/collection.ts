import { createHash } from "node:crypto";
import { BLACK, type Colour, WHITE } from "../../../../../core/chess/pieces.ts";
import { InputError } from "../../../../../core/input-error.ts";
import type { Reading } from "../../../../../core/jobs/import.ts";
import { MAX_GAMES, MAX_NAME_CHARACTERS } from "./limits.ts";
import { replay } from "./replay.ts";
import type { Skip, WrittenGame } from "./written-game.ts";

export interface Game {
  /** Counts the games kept, in the order read. */
  id: number;
  time: number;
  seconds?: number;
  moves: Uint16Array;
  /** By ply, with `NO_MOVE` where the move played was not a mistake. Undefined for a game that nobody analysed. */
  betterMoves: Uint16Array | undefined;
}

/** One person's half of a game. */
export interface Side {
  game: Game;
  colour: Colour;
  rating: number | null;
}

export interface Player {
  name: string;
  sides: Side[];
}

const UNNAMED = /^(anonymous|n\.? ?n\.?|unknown|white|black|[?\-\s,.]*)$/i;
const LICHESS_COMPUTER = /^lichess AI level \d+$/i;

/** Names that differ only in case, spacing or Unicode form are one person. */
export function nameKey(name: string): string {
  return name.normalize().toLowerCase().replace(/\s+/g, " ");
}

/** The plies at which it was this side's move. */
export function ownPlies(side: Side): number[] {
  return Array.from({ length: moveCount([side]) }, (_, index) => 2 * index + side.colour);
}

export function moveCount(sides: readonly Side[]): number {
  return sides.reduce((sum, { game, colour }) => sum + ((game.moves.length + 1 - colour) >> 1), 0);
}

/** The usable games of an import, by who played them, and a count of the rest. Programs' moves belong to nobody. */
export class Collection {
  /** By `nameKey`. */
  readonly players = new Map<string, Player>();
  /** Moves by people whom the files do not name. */
  readonly unnamedSides: Side[] = [];
  readonly formats = new Set<string>();
  private readonly fingerprints = new Set<string>();
  private readonly skipped = new Map<Skip["reason"], Reading["skipped"][number]>();

  get reading(): Reading {
    return {
      format: [...this.formats].join(", "),
      read: this.fingerprints.size,
      students: this.players.size,
      skipped: [...this.skipped.values()],
    };
  }

  /** Returns why the game was left out, if it was. */
  add(written: WrittenGame, fileName: string): Skip | undefined {
    const skip = written.skip ?? this.keep(written);
    if (!skip) return undefined;
    const example = `${fileName}, line ${written.line}: ${skip.cause}`;
    const tally = this.skipped.get(skip.reason) ?? { reason: skip.reason, count: 0, example };
    tally.count++;
    this.skipped.set(skip.reason, tally);
    return skip;
  }

  private keep(written: WrittenGame): Skip | undefined {
    const { players, time } = written;
    if (players.some(({ name }) => name.length > MAX_NAME_CHARACTERS || /\p{Cc}/u.test(name))) {
      return { reason: "unreadable", cause: `a name has control characters or over ${MAX_NAME_CHARACTERS} characters` };
    }
    const replayed = replay(written);
    if ("reason" in replayed) return replayed;

    const game: Game = {
      id: this.fingerprints.size,
      time,
      seconds: written.seconds,
      moves: new Uint16Array(replayed.moves),
      betterMoves: replayed.betterMoves && new Uint16Array(replayed.betterMoves),
    };
    const keys = players.map(({ name }) => (UNNAMED.test(name) ? "" : nameKey(name)));
    const fingerprint = createHash("sha1")
      .update(`${keys.join("\n")}\n${time}\n`)
      .update(game.moves)
      .digest("base64");
    if (this.fingerprints.has(fingerprint)) {
      return { reason: "repeated", cause: "an earlier game has the same players, time and moves" };
    }
    if (game.id === MAX_GAMES) {
      throw new InputError(`The files hold over ${MAX_GAMES.toLocaleString("en")} games, the limit for one import`);
    }
    this.fingerprints.add(fingerprint);

    for (const colour of [WHITE, BLACK] as const) {
      const { name, rating, isProgram } = players[colour];
      const side = { game, colour, rating };
      if (isProgram || LICHESS_COMPUTER.test(name) || moveCount([side]) === 0) continue;
      // Both sides of one game under one name could fall into different splits.
      const isUnnamed = keys[colour] === "" || keys[WHITE] === keys[BLACK];
      (isUnnamed ? this.unnamedSides : this.playerNamed(keys[colour], name).sides).push(side);
    }
    return undefined;
  }

  private playerNamed(key: string, name: string): Player {
    const known = this.players.get(key);
    if (known) return known;
    // A slice of the file's text would keep the whole block that it was cut from in memory.
    const player = { name: structuredClone(name), sides: [] };
    this.players.set(structuredClone(key), player);
    return player;
  }
}
