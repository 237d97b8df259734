/**
 * kill -9 of the server, a runner or the database, each time in the middle of an import, a training, metric logging,
 * uploads and fifty people's rating. KILL_ROUNDS and KILL_SEED make it longer or different.
 */

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { groupBy } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { startEmbedded } from "../../server/database/embedded.ts";
import type { Json } from "../support/api.ts";
import { launchUntrained, readExperiment } from "../support/experiments.ts";
import { TestLab, temporaryFolder } from "../support/lab.ts";
import { Postgres } from "../support/postgres.ts";
import { describeWith } from "../support/prerequisites.ts";
import { isAlive } from "../support/processes.ts";
import { moveStudy } from "../support/studies.ts";
import { RATERS_PER_ITEM, Workload } from "../support/workload.ts";

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 3);
const SEED = Number(process.env.KILL_SEED ?? 1);
const TIMEOUT_MS = 120_000 + 60_000 * ROUNDS;
const VICTIMS = ["server", "runner", "database"] as const;

/** What would be half-made, as SQL that must find nothing. */
const HALF_MADE = {
  "unfinished jobs": "SELECT name, status, error FROM jobs WHERE status NOT IN ('SUCCEEDED', 'SKIPPED')",
  "datasets without their import or students": `SELECT id FROM datasets dataset
    WHERE (SELECT count(*) FROM students WHERE "datasetId" = dataset.id) <> 1 OR pool IS NULL`,
  "trainings without exactly one adapter": `SELECT id FROM jobs job
    WHERE kind LIKE 'TRAIN%' AND (SELECT count(*) FROM adapters WHERE "jobId" = job.id) <> 1`,
  "evaluations without exactly one result": `SELECT run.id FROM evaluation_runs run JOIN jobs job ON job.id = "jobId"
    WHERE job.status = 'SUCCEEDED' AND (SELECT count(*) FROM student_results WHERE "runId" = run.id) <> 1`,
  "outputs of attempts that died": `SELECT file.id FROM files file LEFT JOIN jobs job ON job.id = "jobId"
    WHERE file.name IS NULL AND job.attempt IS DISTINCT FROM coalesce(file.attempt, -1)`,
  "references to files that are gone": `SELECT id FROM (
      SELECT weights->>'id' AS id FROM adapters UNION ALL SELECT pool->'file'->>'id' FROM datasets
      UNION ALL SELECT train->'file'->>'id' FROM students UNION ALL SELECT test->'file'->>'id' FROM students
    ) named WHERE NOT EXISTS (SELECT 1 FROM files WHERE files.id::text = named.id)`,
};

const folder = temporaryFolder();
const config = join(folder, "lab.yaml");
writeFileSync(config, "retries: { lost: 100 }");
afterAll(() => rmSync(folder, { recursive: true }));

function childrenOf(parents: unknown[], script: string): number[] {
  const { stdout } = spawnSync("pgrep", ["-P", parents.join(), "-f", script], { encoding: "utf8" });
  return stdout.split("\n").filter(Boolean).map(Number);
}

/** Those that an earlier server started too. */
function runnersIn({ dataDir }: TestLab): number[] {
  const supervisors = readdirSync(join(dataDir, "runners")).flatMap((dispatch) => {
    try {
      return Number(readFileSync(join(dataDir, "runners", dispatch, "pid"), "utf8")) || [];
    } catch {
      return [];
    }
  });
  return supervisors.length > 0 ? childrenOf(supervisors, "runner/main.js") : [];
}

async function killDatabase(lab: TestLab, postgres?: Postgres): Promise<void> {
  if (postgres) {
    // When one of its processes is killed, PostgreSQL ends all the others and recovers from its log.
    const client = new pg.Client(postgres.url).on("error", () => {});
    await client.connect();
    process.kill((await client.query("SELECT pg_backend_pid() AS pid")).rows[0].pid, "SIGKILL");
    await expect.poll(() => lab.stderr.includes("PostgreSQL was lost")).toBe(true);
    lab.stderr = "";
    await expect.poll(async () => (await lab.anonymous.fetch("/healthz")).status).toBe(200);
  } else {
    process.kill(childrenOf([lab.process.pid], "embedded-process.js")[0], "SIGKILL");
    await once(lab.process, "exit");
    await expect.poll(() => lab.stderr).toContain("The embedded database has stopped.");
    await lab.restart();
  }
}

async function expectNothingLost(work: Workload): Promise<void> {
  const { lead, studyId, acknowledged } = work;
  await moveStudy(lead, "close", studyId);
  const ratings: Json[] = [];
  for (let after = null, hasMore = true; hasMore; ) {
    const { assignments }: Json = await lead.query(
      `query ($after: String) { assignments(studyId: "${studyId}", first: 1000, after: $after) {
        nodes { corrections item { id } answers { comment } } pageInfo { hasNextPage endCursor } } }`,
      { after },
    );
    ratings.push(...assignments.nodes);
    ({ endCursor: after, hasNextPage: hasMore } = assignments.pageInfo);
  }
  expect(ratings.map(({ answers }) => answers.comment).sort()).toEqual(acknowledged.ratings.toSorted());
  const perItem = [...groupBy(ratings, ({ item }) => item.id).values()].map(({ length }) => length);
  expect(perItem).toEqual(Array(work.items).fill(RATERS_PER_ITEM));
  expect(ratings.filter(({ corrections }) => corrections > 0)).toEqual([]);

  const history = await work.mlflow.history(work.runId, "loss");
  expect(history.map(({ step }) => step)).toEqual([...Array(acknowledged.points).keys()]);
  for (const id of acknowledged.experiments) {
    expect((await readExperiment(lead, id, "comparison { complete notes }")).comparison).toEqual({
      complete: true,
      notes: expect.arrayContaining([expect.stringContaining("wrong-student was left out")]),
    });
  }
}

/** Stops the server, and compares the tables with each other and with the disk. */
async function expectNothingHalfMade(lab: TestLab, { acknowledged }: Workload, postgres?: Postgres): Promise<void> {
  // Deleting anything sweeps the files.
  const id = await launchUntrained(lab.lead, acknowledged.datasets[0]);
  await lab.lead.query(`mutation { deleteExperiment(id: "${id}") }`);
  await lab.kill("SIGTERM");
  const backend = postgres ? null : await startEmbedded(join(lab.dataDir, "database"), console.error);
  const client = new pg.Client(postgres?.url ?? { host: backend?.options.host, user: "postgres" });
  const select = async (sql: string): Promise<Json[]> => (await client.query(sql)).rows;
  try {
    await client.connect();
    for (const [what, sql] of Object.entries(HALF_MADE)) expect(await select(sql), what).toEqual([]);
    const datasetIds = (await select("SELECT id FROM datasets")).map(({ id }) => id);
    expect(datasetIds).toEqual(expect.arrayContaining(acknowledged.datasets));
    expect(await select(`SELECT 1 FROM jobs WHERE "reusedFromId" IS NOT NULL`)).not.toEqual([]);

    const files = join(lab.dataDir, "files");
    const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");
    const names = readdirSync(files, { recursive: true, encoding: "utf8" }).filter((name) => name !== "unfinished");
    const onDisk = Object.fromEntries(names.map((name) => [name, hashOf(readFileSync(join(files, name)))]));
    const rows = await select("SELECT id, sha256 FROM files");
    expect(onDisk).toEqual(Object.fromEntries(rows.map(({ id, sha256 }) => [id, sha256])));
    for (const [id, bytes] of acknowledged.uploads) expect(onDisk[id]).toBe(hashOf(bytes));
  } finally {
    await client.end();
    await backend?.close();
  }
}

async function survive(postgres?: Postgres): Promise<void> {
  const env = postgres && { DATABASE_URL: postgres.url };
  const lab = await TestLab.start({ args: ["--config", config, "--slots", "3"], env });
  onTestFinished(async () => {
    await lab.stop();
    postgres?.remove();
  });
  const random = new Random(SEED, "kills");
  const work = await Workload.prepare(await lab.as("LEAD"), ROUNDS);

  async function kill(round: number): Promise<void> {
    const victim = VICTIMS[round % VICTIMS.length];
    if (victim === "database") return killDatabase(lab, postgres);
    let runners = runnersIn(lab);
    for (; runners.length === 0; runners = runnersIn(lab)) await work.keepJobsRunning();
    if (victim === "runner") {
      // It may have finished since it was listed.
      const isKilled = spawnSync("kill", ["-KILL", String(runners[random.below(runners.length)])]).status === 0;
      return isKilled ? undefined : kill(round);
    }
    await lab.kill("SIGKILL");
    // The first server took any free port, so its jobs end with it. Those of the later ones run on.
    if (round === 0) await expect.poll(() => runners.filter(isAlive)).toEqual([]);
    await lab.restart();
  }

  for (let round = 0; round < ROUNDS; round++) {
    await work.keepJobsRunning();
    const killAt = work.acknowledged.ratings.length + 1 + random.below(30);
    async function strike(): Promise<void> {
      while (work.acknowledged.ratings.length < killAt) await setTimeout(5);
      await kill(round);
    }
    await work.during(strike(), random);
  }
  await work.finish(random);
  await expectNothingLost(work);
  await expectNothingHalfMade(lab, work, postgres);
}

describeWith("ps", `${ROUNDS} rounds of kill -9 lose nothing acknowledged and leave nothing half-made`, () => {
  describe("embedded", () => it("survives", () => survive(), TIMEOUT_MS));
  describeWith("PostgreSQL", "PostgreSQL", (initdb) => it("survives", () => survive(new Postgres(initdb)), TIMEOUT_MS));
});
