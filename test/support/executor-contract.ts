import { execFileSync } from "node:child_process";
import { afterEach, expect, it } from "vitest";
import { type ClusterLab, expectNothingLeft } from "./cluster-lab.ts";

/**
 * What holds on every executor, given that it has two GPUs.
 * `listing` resolves to all that the executor shows its other users of a job.
 */
export function itKeepsTheContract(
  cluster: ClusterLab,
  executor: string,
  listing: (executorJobId: string) => Promise<string> = async () => "",
): void {
  afterEach(() => cluster.clear());

  it("runs a job once, through a killed server, and shows its token nowhere", async () => {
    const job = await cluster.launch({ executor, gpus: 2 });
    const start = await job.started();
    expect(start).toMatchObject({ gpus: 2, devices: expect.stringMatching(/^[\w-]+,[\w-]+$/) });
    const shown = [execFileSync("ps", ["-Aww", "-o", "args"]), await listing((await job.state()).executorJobId)];

    await cluster.lab.kill("SIGKILL");
    await cluster.lab.restart();
    await job.reaches({ status: "RUNNING", attempt: 1 });
    job.letGo();
    await job.reaches({ status: "SUCCEEDED", attempt: 1 });
    await expectNothingLeft(start);
    expect(job.starts()).toHaveLength(1);
    expect(start.token).toMatch(/^ssl_/);
    expect([...shown, await job.log(), cluster.lab.stderr].join()).not.toContain(start.token);
  });

  it("starts a killed job again, ends a cancelled one, and leaves nothing of either", async () => {
    const job = await cluster.launch({ executor, gpus: 0 });
    const first = await job.started();
    process.kill(first.supervisor, "SIGKILL");
    await expectNothingLeft(first);
    const second = await job.started(2);
    expect(await job.log()).toContain("Queued again.");
    const headers = { Authorization: `Bearer ${first.token}` };
    expect((await fetch(`${cluster.lab.url}/runner/assignment`, { headers })).status).toBe(401);

    // A frozen runner cannot notice that its job is gone, so this takes the executor.
    process.kill(second.runner, "SIGSTOP");
    await job.change("cancel");
    await expectNothingLeft(second);
    await job.reaches({ status: "CANCELLED", attempt: 2 });
  });
}
