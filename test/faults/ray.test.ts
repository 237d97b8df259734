import { afterAll, beforeAll, expect } from "vitest";
import { ClusterLab } from "../support/cluster-lab.ts";
import { itKeepsTheContract } from "../support/executor-contract.ts";
import { describeWith } from "../support/prerequisites.ts";
import { Ray } from "../support/ray.ts";

describeWith("Ray", "on Ray", (program) => {
  const ray = new Ray();
  const cluster = new ClusterLab();

  beforeAll(async () => {
    await ray.start(program);
    const settings = { kind: "ray", url: ray.url, tokenVariable: "RAY_TOKEN", maxGpus: 2, pollSeconds: 0.5 };
    await cluster.start({ executors: { ray: settings } }, { RAY_TOKEN: ray.token });
  });

  afterAll(async () => {
    await cluster.stop();
    await ray.stop();
  });

  itKeepsTheContract(cluster, "ray", async (id) => {
    const listing = (await ray.read("jobs/")) + (await ray.read(`jobs/${id}/logs`));

    // What Ray does show opens nothing any more.
    const ticket = /"STUDENTSIM_TICKET": ?"(.+?)"/.exec(listing)?.[1];
    expect(ticket).toMatch(/^ssl_/);
    const headers = { Authorization: `Bearer ${ticket}`, "Content-Type": "application/json" };
    const body = JSON.stringify({ secret: "x".repeat(40) });
    for (const route of ["begin", "report"]) {
      expect((await fetch(`${cluster.lab.url}/runner/${route}`, { method: "POST", headers, body })).status).toBe(401);
    }
    return listing;
  });
});
