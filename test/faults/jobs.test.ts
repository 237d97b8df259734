import { afterEach, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/api.ts";
import { createTestRecipes, importText, jobsOf, launch, smallPgn } from "../support/experiments.ts";
import { cli } from "../support/lab.ts";
import { describeWithRunners, isAlive, runnersOf } from "../support/processes.ts";

const OPTIONS = { args: ["--slots", "1", "--lease-seconds", "8"] };

describeWithRunners("a job's status is always true", OPTIONS, (lab) => {
  let datasetId: string;
  let id: string;
  const pooled = async (): Promise<Json> => (await jobsOf(lab().lead, id))["Train pooled"];
  const change = (verb: string, target: string): Promise<Json> =>
    lab().lead.query(`mutation { ${verb}(id: "${target}") { status } }`);

  async function runnerOfAttempt(attempt: number): Promise<number> {
    await expect.poll(pooled).toMatchObject({ status: "RUNNING", attempt });
    await expect.poll(() => runnersOf(lab())).toHaveLength(1);
    return runnersOf(lab())[0];
  }

  beforeAll(async () => {
    await createTestRecipes(lab().lead);
    datasetId = await importText(lab().lead, "games.pgn", smallPgn(), { studentCount: 1, testRecords: 10 });
  });

  afterEach(async () => {
    await lab().lead.send("mutation ($id: ID!) { deleteExperiment(id: $id) }", { id });
    await expect.poll(() => runnersOf(lab())).toEqual([]);
  });

  it("cancels a job, ends its process, blocks what follows, and undoes that on a retry", async () => {
    id = await launch(lab().lead, datasetId, "endless");
    const runner = await runnerOfAttempt(1);
    await change("cancelJob", (await pooled()).id);
    await expect.poll(() => isAlive(runner)).toBe(false);
    expect(await jobsOf(lab().lead, id)).toMatchObject({
      "Train pooled": { status: "CANCELLED" },
      "Evaluate studentsim": { status: "BLOCKED" },
      "Evaluate naive": { status: "QUEUED" },
    });
    await change("retryJob", (await pooled()).id);
    expect((await jobsOf(lab().lead, id))["Evaluate studentsim"].status).toBe("QUEUED");
    await expect(change("retryJob", (await pooled()).id)).rejects.toThrow("CONFLICT");
    expect(await change("cancelExperiment", id)).toEqual({ cancelExperiment: { status: "CANCELLED" } });
  });

  it("starts a killed or frozen runner again, and fails the job the third time", async () => {
    id = await launch(lab().lead, datasetId, "endless");
    process.kill(await runnerOfAttempt(1), "SIGKILL");
    const frozen = await runnerOfAttempt(2);
    process.kill(frozen, "SIGSTOP");
    await expect.poll(() => isAlive(frozen)).toBe(false);
    process.kill(await runnerOfAttempt(3), "SIGKILL");
    await expect
      .poll(pooled)
      .toMatchObject({ status: "FAILED", stopCause: "LOST", error: expect.stringContaining("SIGKILL") });
    const { jobLog } = await lab().lead.query(
      "query ($id: ID!) { jobLog(jobId: $id) { nodes { attempt message } } }",
      await pooled(),
    );
    expect(jobLog.nodes).toContainEqual({ attempt: 2, message: "The runner's heartbeat stopped. Queued again." });
  });

  it("refuses a second server on the same directory", async () => {
    const second = await cli(["serve", "--port", "0", "--data-dir", lab().dataDir], lab().options.env);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`process ${lab().process.pid}`) });
  });
});
