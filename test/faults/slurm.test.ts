import { afterAll, beforeAll, expect, it } from "vitest";
import { readConfiguration } from "../../server/configuration.ts";
import { checkExecutors } from "../../server/executors/open-executors.ts";
import { ClusterLab, expectNothingLeft } from "../support/cluster-lab.ts";
import { itKeepsTheContract } from "../support/executor-contract.ts";
import { describeWith } from "../support/prerequisites.ts";
import { Slurm } from "../support/slurm.ts";

describeWith("Slurm", "on Slurm", (slurmctld) => {
  describeWith("sshd", "with an sshd before it", (sshd) => {
    const slurm = new Slurm();
    const cluster = new ClusterLab();

    beforeAll(async () => {
      await slurm.start(slurmctld);
      const installed = { installation: process.cwd(), node: process.execPath };
      const here = { kind: "slurm", ...installed, maxGpus: 2, directory: slurm.folder, pollSeconds: 0.5 };
      const executors = {
        here,
        remote: { ...here, ssh: await slurm.startSshd(sshd), partition: "normal", setup: [`echo "it's \\$5" >&2`] },
        mistyped: { ...here, partition: "it's; no $such" },
        bare: { ...here, installation: "/not/installed" },
      };
      await cluster.start({ executors }, slurm.env);
      Object.assign(process.env, slurm.env);
    });

    afterAll(async () => {
      await cluster.stop();
      await slurm.stop();
    });

    itKeepsTheContract(cluster, "here", (id) => slurm.run("scontrol", "--details", "show", "job", id));

    it("submits over ssh, and after preemption waits in Slurm's queue and says why", async () => {
      const job = await cluster.launch({ executor: "remote", gpus: 2, timeLimitMinutes: 7, priority: -3 });
      const first = await job.started();
      const shown = await slurm.run("scontrol", "show", "job", (await job.state()).executorJobId);
      for (const setting of ["Requeue=0", "TimeLimit=00:07:00", "Nice=3", "gpu:2"]) expect(shown).toContain(setting);

      const rival = await slurm.run("sbatch", "--parsable", "--partition=urgent", "--gres=gpu:2", "--wrap=sleep 600");
      await expectNothingLeft(first);
      const waitReason = expect.stringMatching(/^Slurm job \d+ is pending: (Resources|Priority|Nodes required)/);
      await job.reaches({ status: "QUEUED", stopCause: "PREEMPTED", attempt: 2, waitReason });
      job.letGo();
      await slurm.run("scancel", rival);
      await job.reaches({ status: "SUCCEEDED", attempt: 2 });
    });

    it("fails at once, in Slurm's or the node's own words, what can never run", async () => {
      const [mistyped, bare] = [
        await cluster.launch({ executor: "mistyped" }),
        await cluster.launch({ executor: "bare" }),
      ];
      const failed = { status: "FAILED", attempt: 1 };
      await mistyped.reaches({
        ...failed,
        error: expect.stringContaining("invalid partition specified: it's; no $such"),
      });
      await bare.reaches({ ...failed, stopCause: "ERROR", error: expect.stringContaining("Cannot find module") });
      expect(await checkExecutors(readConfiguration("", cluster.configurationFile))).toMatchObject([
        { name: "local", isReady: true },
        { name: "here", isReady: true },
        { name: "remote", isReady: true },
        { name: "mistyped", isReady: false, detail: expect.stringContaining("no partition") },
        { name: "bare", isReady: false, detail: expect.stringContaining("/not/installed") },
      ]);
    });

    it("tells a lost node from a scancel", async () => {
      const job = await cluster.launch({ executor: "here" });
      await job.started();
      await slurm.failNode();
      await expect.poll(() => job.log()).toContain("ended as NODE_FAIL. Queued again.");
      await expect.poll(async () => (await job.state()).executorJobId).toBeTruthy();
      await slurm.run("scancel", (await job.state()).executorJobId);
      await job.reaches({ status: "CANCELLED", attempt: 2 });
    });
  });
});
