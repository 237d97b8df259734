import { rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ClusterLab, expectNothingLeft } from "../support/cluster-lab.ts";
import { itKeepsTheContract } from "../support/executor-contract.ts";
import { cli } from "../support/lab.ts";
import { describeWith } from "../support/prerequisites.ts";

/** A stand-in that prints what nvidia-smi's manual describes for --format=csv,noheader,nounits. */
const NVIDIA_SMI = `#!/bin/sh
echo "0, GPU-aaaa, NVIDIA H100 80GB HBM3, 97, 40960, 81559"
echo "1, GPU-bbbb, NVIDIA H100 80GB HBM3, [N/A], 0, 81559"
echo "2, GPU-cccc, NVIDIA T400, 3, 200, 2048"
`;

describeWith("ps", "on this machine", () => {
  const cluster = new ClusterLab();
  const local = { kind: "local", gpus: [0, 1], maxTimeLimitMinutes: 90 };

  beforeAll(() => {
    writeFileSync(join(cluster.folder, "nvidia-smi"), NVIDIA_SMI, { mode: 0o755 });
    return cluster.start({ executors: { local } }, { PATH: cluster.folder + delimiter + process.env.PATH });
  });

  afterAll(() => cluster.stop());

  itKeepsTheContract(cluster, "local");

  it.each([
    [{ gpus: 3 }, "This needs 3 GPUs, and local can give a job 2 GPUs."],
    [{ executor: "other" }, "There is no such executor. This lab has: local."],
    [{ timeLimitMinutes: 91 }, "can run for 90 minutes at most."],
    [{ priority: 101 }, "priority"],
  ])("refuses %j at once", (placement, message) => expect(cluster.launch(placement)).rejects.toThrow(message));

  it("gives each job its own GPUs, by priority, and saves them up for a large request", async () => {
    const first = await cluster.launch({});
    expect((await first.started()).devices).toBe("GPU-aaaa");
    const large = await cluster.launch({ gpus: 2 });
    const small = await cluster.launch({ gpus: 1 });
    await large.reaches({ waitReason: "It needs 2 GPUs, with 1 free." });
    await small.reaches({ waitReason: "A job ahead of it is waiting for GPUs." });
    const urgent = await cluster.launch({ gpus: 1, priority: 1 });
    expect((await urgent.started()).devices).toBe("GPU-bbbb");

    const fields = "maxGpus gpusInUse queuedJobs gpus { utilization usedMemoryMib job { id } }";
    const gpus = [
      { utilization: 0.97, usedMemoryMib: 40_960, job: { id: first.id } },
      { utilization: null, usedMemoryMib: 0, job: { id: urgent.id } },
    ];
    expect(await cluster.lab.lead.query(`{ executors { ${fields} } }`)).toEqual({
      executors: [{ maxGpus: 2, gpusInUse: 2, queuedJobs: 2, gpus }],
    });

    first.letGo();
    urgent.letGo();
    expect((await large.started()).devices).toBe("GPU-aaaa,GPU-bbbb");
    expect(small.starts()).toEqual([]);
  });

  it("cleans up after a runner and its supervisor that are killed together", async () => {
    const job = await cluster.launch({});
    const start = await job.started();
    for (const signal of ["SIGSTOP", "SIGKILL"])
      for (const pid of [start.runner, start.supervisor]) process.kill(pid, signal);
    await expectNothingLeft(start);
    await job.reaches({ attempt: 2 });
  });

  it("ends a job whose data directory has been deleted, with no help from the server", async () => {
    const start = await (await cluster.launch({})).started();
    cluster.lab.process.kill("SIGSTOP");
    rmSync(join(cluster.lab.dataDir, "runners"), { recursive: true });
    await expectNothingLeft(start).finally(() => cluster.lab.process.kill("SIGCONT"));
  });

  it("takes the result of a job that finished while the server was stopped, and a command looked in", async () => {
    const job = await cluster.launch({});
    await job.started();
    cluster.configure({ executors: { local: { ...local, waitForServerMinutes: 0.02 } } });
    await cluster.lab.kill("SIGTERM");
    job.letGo();
    expect((await cli(["jobs", "--data-dir", cluster.lab.dataDir, "--limit", "1"])).stdout).toContain("running");
    await cluster.lab.restart();
    await job.reaches({ status: "SUCCEEDED", attempt: 1 });
  });

  it("gives up on a server that stays away", async () => {
    const job = await cluster.launch({});
    const start = await job.started();
    await cluster.lab.kill("SIGKILL");
    await expectNothingLeft(start);
    await cluster.lab.restart();
    await expect.poll(() => job.log()).toMatch(/gave up after 1.2 s.*Queued again/s);
  });
});
