import { afterAll, beforeAll, expect, it } from "vitest";
import { MockLichess } from "../../../test/support/mock-lichess.ts";
import { gamesOf } from "./lichess-client.ts";

let mock: MockLichess;
beforeAll(async () => {
  mock = await MockLichess.start();
  mock.played.set("ann", 12);
});
afterAll(() => mock.stop());

/** Each game's number among the player's, and the pauses in seconds. */
async function fetchWith(faults: MockLichess["faults"], latestGameTime: number | null = null): Promise<object> {
  mock.faults = faults;
  const [games, pauses]: number[][] = [[], []];
  const wanted = { username: "ann", filter: { speeds: [], maxGames: 9 }, latestGameTime };
  try {
    for await (const { id } of gamesOf({ baseUrl: mock.url }, wanted, async (time) => void pauses.push(time / 1000))) {
      games.push(Number(id.slice(3)));
    }
    return { games, pauses };
  } catch (error) {
    return { pauses, error: (error as Error).message };
  }
}

it("takes each of the latest games once, however the streams are cut", async () => {
  expect(await fetchWith(["torn", "ended", "dropped", 503])).toMatchObject({ games: [11, 10, 9, 8, 7, 6, 5, 4, 3] });
});

it("catches up from the latest game held", async () => {
  expect(await fetchWith(["ended"], Date.UTC(2025, 0, 1, 7))).toEqual({ games: [8, 9, 10, 11], pauses: [] });
});

it("waits a minute after a 429, longer after another, and then gives up", async () => {
  expect(await fetchWith([429])).toMatchObject({ games: { length: 9 }, pauses: [60] });
  expect(await fetchWith([429, 429, 429])).toEqual({ pauses: [60, 120, 240], error: expect.stringContaining("429") });
});

it("follows no redirect, and does not try a refused token again", async () => {
  expect(await fetchWith([302])).toEqual({ pauses: [], error: expect.stringContaining("302") });
  expect(await fetchWith([401])).toEqual({ pauses: [], error: expect.stringContaining("token") });
});
