/** A loopback server that exports synthetic games as Lichess's API specifies, and fails on cue. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Chess } from "chess.js";
import { smallPgn } from "./experiments.ts";

/** A status, or a stream that stops after two games: torn in a line, dropped, or ended as if it were whole. */
type Fault = number | "torn" | "dropped" | "ended";

const FIRST_GAME_MS = Date.UTC(2025, 0, 1);

export class MockLichess {
  /** By username, how many games they have played. */
  readonly played = new Map<string, number>();
  readonly requests: { username: string; query: URLSearchParams; authorization?: string }[] = [];
  /** One for each of the next requests. */
  faults: Fault[] = [];
  url = "";
  private readonly server = createServer((request, response) => this.serve(request, response));
  private readonly movetexts = smallPgn()
    .split(/(?=\[Event )/, 8)
    .map((pgn) => {
      const game = new Chess();
      game.loadPgn(pgn);
      return game.history().slice(0, 20).join(" ");
    });

  static async start(): Promise<MockLichess> {
    const mock = new MockLichess();
    await once(mock.server.listen(0, "127.0.0.1"), "listening");
    mock.url = `http://127.0.0.1:${(mock.server.address() as AddressInfo).port}`;
    return mock;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private gamesOf(username: string, query: URLSearchParams): string[] {
    const bound = (name: string, otherwise: number): number => Number(query.get(name) ?? otherwise);
    const player = (name: string): object => ({ user: { name }, rating: 1500 });
    const games = Array.from({ length: this.played.get(username) ?? 0 }, (_, index) => ({
      id: `${username}${index}`,
      variant: "standard",
      createdAt: FIRST_GAME_MS + index * 3_600_000,
      players: { white: player(username.toUpperCase()), black: player(`rival${index}`) },
      moves: this.movetexts[index % this.movetexts.length],
    })).filter(({ createdAt }) => createdAt >= bound("since", 0) && createdAt <= bound("until", Infinity));
    if (query.get("sort") !== "dateAsc") games.reverse();
    return games.slice(0, bound("max", Infinity)).map((game) => `${JSON.stringify(game)}\n`);
  }

  private serve({ url = "", headers }: IncomingMessage, response: ServerResponse): void {
    const { pathname, searchParams: query } = new URL(url, this.url);
    const username = pathname.replace("/api/games/user/", "");
    this.requests.push({ username, query, authorization: headers.authorization });
    const fault = this.faults.shift() ?? (this.played.has(username) ? undefined : 404);
    const lines = this.gamesOf(username, query);
    const start = lines.slice(0, 2).join("");
    if (typeof fault === "number") response.writeHead(fault).end();
    else if (headers.accept !== "application/x-ndjson") response.end('[Event "PGN is the default"]');
    else if (fault === "dropped") response.write(start, () => response.destroy());
    else if (fault === "torn") response.end(start + lines[2].slice(0, 40));
    else response.end(fault === "ended" ? start : lines.join(""));
  }
}
