import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer, json } from "node:stream/consumers";
import { Command } from "commander";
import { formatCount } from "../../../core/format.ts";
import type { EpisodeSet, RewardSpec } from "../../../core/jobs/tutoring.ts";
import type { Episode } from "../../../core/tutoring/episode.ts";
import type { ReadingContext } from "../../runner/tutoring/reward/frozen-student.ts";
import type { Client } from "../client.ts";
import { type ConnectOptions, connectable, withServer } from "../connect.ts";
import { print, printable } from "../output.ts";
import { wholeNumber } from "../parsers.ts";

interface RewardOptions extends ConnectOptions {
  port?: number;
  prompts?: string;
}

interface Served {
  reward: RewardSpec;
  episodes: EpisodeSet;
}

/** Every file is fetched at once, so that the lab is not needed while the reward is served. */
async function fetchReward(client: Client, id: string): Promise<Served & { context: ReadingContext }> {
  const served = (await json(await client.download(`/tutor-trainings/${encodeURIComponent(id)}/reward`))) as Served;
  const { simulator, heads } = served.reward;
  const files = new Map<string, Buffer>();
  for (const file of [simulator.pooled, ...Object.values(simulator.student ?? {}), heads, served.episodes.train.file]) {
    if (file) files.set(file.id, await buffer(await client.download(`/files/${file.id}`)));
  }
  const context: ReadingContext = {
    read: (file) => Readable.from([files.get(file.id)], { objectMode: false }),
    log: (message) => console.error(printable(message)),
  };
  return { ...served, context };
}

async function writePrompts(episodes: Episode[], path: string): Promise<void> {
  const { tutorPrompt } = await import("../../../core/tutoring/language-model/prompt.ts");
  const lines = episodes.map((episode) => {
    const { id: episodeId, problem, wrongMove } = episode;
    return `${JSON.stringify({ episodeId, prompt: tutorPrompt(episode), fen: problem.fen, wrongMove })}\n`;
  });
  await writeFile(path, lines);
}

async function serve(id: string, options: RewardOptions): Promise<void> {
  const { reward, episodes: files, context } = await withServer(options, (client) => fetchReward(client, id));
  const [{ readJsonLines }, { openRewarderWith }, { serveReward }] = await Promise.all([
    import("../../runner/json-lines.ts"),
    import("../../runner/tutoring/reward/open-rewarder.ts"),
    import("../../runner/tutoring/reward/serve-reward.ts"),
  ]);
  const episodes = await readJsonLines<Episode>(context, files.train.file);
  if (options.prompts) await writePrompts(episodes, options.prompts);

  const rewarder = await openRewarderWith(reward, context);
  try {
    // A language model loads on its first question, and one that cannot should fail here.
    await rewarder.score([{ episode: episodes[0], guidance: "" }]);
    const { url, secret, close } = await serveReward(rewarder, episodes, options);
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    print(options.json, { url, secret, episodes: episodes.length }, () =>
      [
        `Serving the reward for ${formatCount(episodes.length)} episodes, until Ctrl-C.`,
        `POST ${url}`,
        `Authorization: Bearer ${secret}`,
        '{"rollouts": [{"episodeId": "…", "guidance": "…"}]}',
      ].join("\n"),
    );
    await stopped;
    await close();
  } finally {
    await rewarder.close();
  }
}

export const rewardCommand = connectable(new Command("reward"))
  .description("serve a tutor training's reward on this machine, for a trainer of your own")
  .argument("<training-id>")
  .option("--port <port>", "listen on this port of 127.0.0.1 (default: a free one)", wholeNumber(0, 65_535))
  .option("--prompts <file>", "write the training episodes' ids and tutor prompts here, as JSON Lines")
  .action(serve);
