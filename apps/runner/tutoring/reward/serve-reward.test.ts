import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { InputError } from "../../../../core/input-error.ts";
import { rewardOf } from "../../../../core/tutoring/reward.ts";
import { TUTOR_DEFAULTS } from "../../../../seeds/tutor-recipes.ts";
import { syntheticEpisodes } from "../../../../test/support/episodes.ts";
import { askReward } from "../../../../test/support/reward.ts";
import type { Rewarder } from "./rewarder.ts";
import { MAX_GUIDANCE_CHARACTERS, MAX_ROLLOUTS, type RewardServer, serveReward } from "./serve-reward.ts";

const episodes = syntheticEpisodes(2, 1);
const [{ id: episodeId }] = episodes;
const cap = new InputError("The spending cap is reached.");
let [atOnce, mostAtOnce] = [0, 0];
let server: RewardServer;

/** A student who plays whatever they are told. */
const obedient: Rewarder = {
  async score(rollouts) {
    if (rollouts[0]?.guidance === "costly") throw cap;
    mostAtOnce = Math.max(mostAtOnce, ++atOnce);
    await setTimeout(10);
    atOnce--;
    return rollouts.map(({ episode, guidance }) =>
      guidance ? rewardOf(episode, guidance, null, TUTOR_DEFAULTS) : null,
    );
  },
  close: async () => {},
};

beforeAll(async () => {
  server = await serveReward(obedient, episodes);
});
afterAll(() => server.close());

it("scores requests one at a time, each in its own order", async () => {
  const requests = [...episodes, ...episodes].map(({ id, wrongMove }) =>
    askReward(server, { rollouts: [wrongMove, "", "a1a1"].map((guidance) => ({ episodeId: id, guidance })) }),
  );
  for (const [index, { body }] of (await Promise.all(requests)).entries()) {
    expect(body.rewards).toMatchObject([{ revisedMove: episodes[index % 2].wrongMove }, null, { reward: -1 }]);
  }
  expect(mostAtOnce).toBe(1);
});

it.each([
  [/JSON/, "{"],
  [/^rollouts: /, {}],
  [/^rollouts\[0\].episodeId: There is no such episode/, { rollouts: [{ episodeId: "x", guidance: "" }] }],
  [
    /^rollouts\[0\].guidance: .*20000/,
    { rollouts: [{ episodeId, guidance: "x".repeat(MAX_GUIDANCE_CHARACTERS + 1) }] },
  ],
  [/^rollouts: .*8192/, { rollouts: Array(MAX_ROLLOUTS + 1).fill(0) }],
])("refuses a bad request with %s", async (error, request) => {
  expect(await askReward(server, request)).toEqual({ status: 400, body: { error: expect.stringMatching(error) } });
});

it("refuses another secret", async () => {
  expect((await askReward({ url: server.url, secret: "guess" }, { rollouts: [] })).status).toBe(401);
});

it("tells the trainer why scoring failed, keeps the error for the job, and goes on", async () => {
  expect(server.failure).toBeUndefined();
  const failed = await askReward(server, { rollouts: [{ episodeId, guidance: "costly" }] });
  expect(failed).toEqual({ status: 500, body: { error: cap.message } });
  expect(server.failure).toBe(cap);
  expect((await askReward(server, { rollouts: [] })).body).toEqual({ rewards: [] });
});
