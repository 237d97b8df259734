/** Rollouts a second from the gated compact reward, over HTTP, on real mistakes. */
import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { importDataset } from "../../apps/runner/datasets/import-job.ts";
import { trainPooled } from "../../apps/runner/domains/chess/training/train-pooled.ts";
import { readJsonLines } from "../../apps/runner/json-lines.ts";
import { scorePositions } from "../../apps/runner/tutoring/episodes/score-positions.ts";
import { trainGates } from "../../apps/runner/tutoring/gates/train-gates.ts";
import { openRewarder } from "../../apps/runner/tutoring/reward/open-rewarder.ts";
import { serveReward } from "../../apps/runner/tutoring/reward/serve-reward.ts";
import { InputError } from "../../core/input-error.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { EpisodeSet, RewardSpec } from "../../core/jobs/tutoring.ts";
import { Random } from "../../core/random.ts";
import { median } from "../../core/statistics/descriptive.ts";
import type { Episode } from "../../core/tutoring/episode.ts";
import { examplesOf } from "../../core/tutoring/gates/examples.ts";
import { CHESS_RECIPES } from "../../seeds/chess-recipes.ts";
import { TUTOR_DEFAULTS } from "../../seeds/tutor-recipes.ts";
import { MemoryContext } from "../support/memory-context.ts";
import { askReward } from "../support/reward.ts";

const TARGET = 2000;
const SEED = 42;
/** The paper's batch, at four rollouts a position. */
const POSITIONS_PER_REQUEST = 112;
const WARM_UP_REQUESTS = 3;
const TIMED_REQUESTS = 30;

/** The network is of full size. A brief training and no engine are enough, as neither affects the speed. */
async function prepare(folder: string, context: MemoryContext): Promise<{ spec: RewardSpec; episodes: EpisodeSet }> {
  const files: { name: string; file: FileRef }[] = [];
  for (const name of (await readdir(folder)).filter((each) => each.includes(".pgn")).sort()) {
    files.push({ name, file: await context.write(createReadStream(join(folder, name))) });
  }
  const options = { studentCount: 2, trainRecords: 100, testRecords: 100, seed: SEED };
  process.env.STUDENTSIM_ENGINE = "off";
  const dataset = await importDataset({ domain: "chess", source: { kind: "files", files }, options }, context);
  const pool = dataset.pool.file;
  const recipe = { ...CHESS_RECIPES[0].settings, pooledMaxExamples: 5000 };
  const { weights } = await trainPooled({ variant: "pooled", domain: "chess", pool, recipe, seed: SEED }, context);

  const students = dataset.students.map(({ test }, index) => ({ id: `${index}`, test: test.file }));
  const settings = { ...TUTOR_DEFAULTS, trainPositions: 500, heldOutPositions: 1 };
  const episodes = await scorePositions({ pool, students, isSynthetic: false, settings }, context);
  const simulator = { kind: "compact", pooled: weights, student: null } as const;
  const { heads } = await trainGates({ simulator, episodes, examples: 500, hasJudge: false, seed: SEED }, context);
  return { spec: { simulator, reviser: "simulator", heads, settings }, episodes };
}

export async function benchmarkReward(dataFolder?: string): Promise<boolean> {
  if (!dataFolder) throw new InputError("Give a folder of annotated PGN files.");
  const context = new MemoryContext();
  const { spec, episodes: files } = await prepare(dataFolder, context);
  const episodes = await readJsonLines<Episode>(context, files.train.file);
  const random = new Random(SEED);
  const requests = Array.from({ length: WARM_UP_REQUESTS + TIMED_REQUESTS }, () =>
    random
      .shuffle([...episodes])
      .slice(0, POSITIONS_PER_REQUEST)
      .flatMap((episode) => examplesOf(episode, random).map(({ guidance }) => ({ episodeId: episode.id, guidance }))),
  );

  const rewarder = await openRewarder(spec, context);
  const server = await serveReward(rewarder, episodes);
  const rates: { wall: number; processor: number }[] = [];
  for (const rollouts of requests) {
    const [start, used] = [performance.now(), process.cpuUsage()];
    const { length } = (await askReward(server, { rollouts })).body.rewards;
    const { user, system } = process.cpuUsage(used);
    rates.push({ wall: (1e3 * length) / (performance.now() - start), processor: (1e6 * length) / (user + system) });
  }
  await server.close();
  await rewarder.close();

  const timed = rates.slice(WARM_UP_REQUESTS);
  const [wall, processor] = (["wall", "processor"] as const).map((clock) =>
    Math.round(median(timed.map((rate) => rate[clock])) ?? 0),
  );
  console.log(
    `Median of ${TIMED_REQUESTS} requests of ${requests[0].length} rollouts, on ${episodes.length} positions.`,
  );
  console.table({ "Rollouts a second": wall, "Rollouts a second of processor time, the client's included": processor });
  console.log(`The target is ${TARGET}.`);
  return Math.min(wall, processor) >= TARGET;
}
