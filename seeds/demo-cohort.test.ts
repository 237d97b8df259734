import { Chess } from "chess.js";
import { describe, expect, it } from "vitest";
import { syntheticPgn } from "./demo-cohort.ts";

const SIZE = { students: 2, gamesPerStudent: 6, poolGames: 3 };

describe("the synthetic cohort", () => {
  it("depends on its seed and on nothing else", () => {
    expect(syntheticPgn({ ...SIZE, seed: 1 })).toBe(syntheticPgn({ ...SIZE, seed: 1 }));
    expect(syntheticPgn({ ...SIZE, seed: 1 })).not.toBe(syntheticPgn({ ...SIZE, seed: 2 }));
  });

  it("is PGN that chess.js accepts, labelled synthetic, with the games asked for and legal better moves", () => {
    const games = syntheticPgn(SIZE)
      .split(/^(?=\[Event )/m)
      .map((pgn) => {
        const chess = new Chess();
        chess.loadPgn(pgn);
        return chess;
      });
    const tags = games.map((game) => game.getHeaders());
    expect(tags.map(({ Event }) => Event)).toEqual(Array(15).fill("Synthetic game"));
    expect(tags.filter(({ White, Black }) => [White, Black].includes("student02"))).toHaveLength(6);

    const positionBefore = new Map(games[0].history({ verbose: true }).map(({ before, after }) => [after, before]));
    const comments = games[0].getComments();
    expect(comments.length).toBeGreaterThan(0);
    for (const { fen, comment } of comments) {
      expect(new Chess(positionBefore.get(fen)).moves()).toContain(/(\S+) was best/.exec(comment)?.[1]);
    }
  });
});
