import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { RemoteContext } from "../../apps/runner/remote-context.ts";
import { ServerLink } from "../../apps/runner/server-link.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { ClusterLab } from "../support/cluster-lab.ts";
import { type MockJob, MockRay, NO_HEARTBEATS } from "../support/mock-ray.ts";

const ray = new MockRay();
const cluster = new ClusterLab();

beforeAll(async () => {
  const url = await ray.start();
  const executors = {
    ray: { kind: "ray", url, pollSeconds: 0.1 },
    // All that follows happens beside an executor that never answers.
    silent: { kind: "ray", url: `${url}/silent` },
  };
  await cluster.start({ executors, retries: { outOfMemory: 1 } }, {}, NO_HEARTBEATS);
});

afterEach(async () => {
  await cluster.clear();
  await expect.poll(() => [...ray.jobs.values()].every(({ status }) => status === "STOPPED")).toBe(true);
  ray.jobs.clear();
});

afterAll(async () => {
  await cluster.stop();
  ray.stop();
});

async function submission(number: number): Promise<MockJob> {
  await expect.poll(() => ray.jobs.size).toBe(number);
  return [...ray.jobs.values()][number - 1];
}

async function begin(job: MockJob): Promise<RemoteContext> {
  const { STUDENTSIM_URL: url, STUDENTSIM_TICKET: ticket } = job.environment;
  const secret = randomBytes(32).toString("hex");
  await new ServerLink(url, ticket, 60).deliver("begin", { secret });
  job.status = "RUNNING";
  return new RemoteContext(new ServerLink(url, secret, 60));
}

/** Deleting a job sweeps the files. */
async function sweep(): Promise<void> {
  const job = await cluster.launch({ executor: "silent" });
  await job.change("cancel");
  await cluster.lab.lead.query(`mutation { discardJob(id: "${job.id}") }`);
}

const isStored = ({ id }: FileRef): boolean => existsSync(join(cluster.lab.dataDir, "files", id));

it("resumes from a checkpoint, through the sweep and a manual retry, and keeps only the files in use", async () => {
  const job = await cluster.launch({ executor: "ray" });
  const first = await begin(await submission(1));
  expect(await first.lastCheckpoint()).toBeNull();
  const [old, done, state, loose] = await Promise.all([..."abcd"].map((letter) => first.write(Buffer.from(letter))));
  await first.saveCheckpoint({ old, done });
  for (const step of [1, 2, 3]) first.measure("loss", step, 9);
  await first.saveCheckpoint({ step: 2, files: [done, state] });
  expect([old, done, state].map(isStored)).toEqual([false, true, true]);
  await expect(first.saveCheckpoint({ old })).rejects.toThrow("a file that is gone");

  await first.finish("failure", { cause: "OUT_OF_MEMORY", message: "Full." });
  await (await begin(await submission(2))).finish("failure", { cause: "OUT_OF_MEMORY", message: "Full." });
  await job.reaches({ status: "FAILED", stopCause: "OUT_OF_MEMORY", attempt: 2 });
  await sweep();
  expect([loose, done, state].map(isStored)).toEqual([false, true, true]);

  await job.change("retry");
  const last = await begin(await submission(3));
  await expect(first.saveCheckpoint({ late: true })).rejects.toThrow("401");
  expect(await last.lastCheckpoint()).toEqual({ step: 2, files: [done, state] });
  expect(await text(last.read(state))).toBe("c");
  for (const step of [3, 3, 4]) last.measure("loss", step, 1);
  await last.finish("result", { adapters: [], failedStudents: [], gpuHours: 0, results: null, answers: [], done });
  const curves = [{ name: "loss", steps: [1, 2, 3, 4], values: [9, 9, 1, 1] }];
  await job.reaches({ status: "SUCCEEDED", checkpointedAt: null, curves });
  await sweep();
  expect([done, state].map(isStored)).toEqual([true, false]);
});

it("finds a submission that a killed server never recorded, and carries transfers across the restart", async () => {
  const running = await cluster.launch({ executor: "ray" });
  const context = await begin(await submission(1));
  const bytes = randomBytes(32 << 20);
  const download = context.read(await context.write(bytes));
  await new Promise((resolve) => download.once("readable", resolve));

  ray.submissions = "unanswered";
  const job = await cluster.launch({ executor: "ray" });
  const submitted = await submission(2);
  await cluster.lab.kill("SIGKILL");
  ray.submissions = "answered";
  const transfers = Promise.all([buffer(download), context.write(Readable.from([Buffer.from("streamed")]))]);
  await cluster.lab.restart();

  await job.reaches({ status: "QUEUED", attempt: 1, waitReason: "Pending in Ray." });
  await begin(submitted);
  await expect(begin(submitted)).rejects.toThrow("401");
  await job.reaches({ status: "RUNNING", attempt: 1 });
  const [downloaded, uploaded] = await transfers;
  expect([downloaded.equals(bytes), await text(context.read(uploaded))]).toEqual([true, "streamed"]);
  await running.reaches({ status: "RUNNING", attempt: 1 });
  expect(ray.jobs.size).toBe(2);
});

it("submits again what never arrived", async () => {
  ray.submissions = "failed";
  const job = await cluster.launch({ executor: "ray" });
  await expect.poll(() => job.log()).toContain("Submitting it to ray failed. Ray answered 404");
  ray.submissions = "answered";
  await submission(1);
  await job.reaches({ status: "QUEUED", stopCause: "INTERRUPTED", waitReason: "Pending in Ray." });
});
