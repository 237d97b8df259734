/** The routes alone, with no scheduler, so that a test decides when each attempt starts and how it ends. */
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openDatabase } from "../../server/database/open-database.ts";
import { Dataset } from "../../server/datasets/dataset.ts";
import type { Job } from "../../server/jobs/job.ts";
import { JobEvents } from "../../server/jobs/job-events.ts";
import { JobGraph } from "../../server/jobs/job-graph.ts";
import { changeJob } from "../../server/jobs/job-service.ts";
import type { Lab } from "../../server/lab.ts";
import { newSecret } from "../../server/secrets.ts";
import { trackingRoutes } from "../../server/tracking/mlflow-routes.ts";
import { TrackedRun } from "../../server/tracking/tracked-run.ts";
import { issueLocalToken } from "../../server/users/token-service.ts";
import { Api } from "../support/api.ts";
import { Mlflow } from "../support/mlflow.ts";
import { Postgres } from "../support/postgres.ts";
import { describeWith } from "../support/prerequisites.ts";

describeWith("PostgreSQL", "tracked runs whose scripts crash, vanish or race", (initdb) => {
  let postgres: Postgres;
  let lab: Lab;
  let server: Server;
  let lead: Mlflow;
  let datasetId: string;

  const using = (secret: string): Mlflow =>
    new Mlflow(new Api(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, secret));
  const statusOf = async (id: string): Promise<string> => (await lab.db.findOneByOrFail(TrackedRun, { id })).status;
  const newJob = async (): Promise<Job> =>
    JobGraph.change(lab, datasetId, (graph) => graph.add({ kind: "IMPORT", name: "A script", experimentId: null }));
  const move = ({ id }: Job, status: "QUEUED" | "SUCCEEDED" | "FAILED" | "CANCELLED"): Promise<Job> =>
    changeJob(lab, id, (graph, job) => graph.move(job, status, {}));

  async function startAttempt({ id }: Job): Promise<Mlflow> {
    const { secret, secretHash } = newSecret();
    await changeJob(lab, id, (graph, job) => graph.move(job, "RUNNING", { secretHash, attempt: job.attempt + 1 }));
    return using(secret);
  }

  beforeAll(async () => {
    postgres = new Postgres(initdb);
    const source = await openDatabase({ options: { url: postgres.url }, upkeep: [], close: async () => {} });
    lab = { db: source.manager, jobEvents: new JobEvents() } as Lab;
    server = express().use("/api", trackingRoutes(lab)).listen(0, "127.0.0.1");
    await once(server, "listening");
    lead = using(await issueLocalToken(lab.db));
    const dataset = {
      name: "a",
      domain: "chess",
      provenance: "SYNTHETIC",
      sourceKind: "files",
      uploadIds: [],
      options: {},
    };
    datasetId = (await lab.db.insert(Dataset, dataset as object)).identifiers[0].id;
  });

  afterAll(async () => {
    server.close();
    await lab.db.dataSource.destroy();
    postgres.remove();
  });

  it.each([
    ["FINISHED", "FAILED", "FAILED"],
    ["FINISHED", "CANCELLED", "KILLED"],
    ["RUNNING", "CANCELLED", "KILLED"],
    ["RUNNING", "QUEUED", "KILLED"],
    ["RUNNING", "SUCCEEDED", "FINISHED"],
    ["FAILED", "SUCCEEDED", "FAILED"],
  ] as const)("shows a run left %s by a job that is then %s as %s", async (status, fate, expected) => {
    const job = await newJob();
    const script = await startAttempt(job);
    const run_id = await script.createRun();
    expect((await script.call("runs/update", { run_id, status })).run_info.status).toBe(status);
    await move(job, fate);
    expect((await lead.run(run_id)).info).toMatchObject({ status: expected, end_time: expect.any(Number) });
    await expect(script.call("runs/update", { run_id, status: "FINISHED" })).rejects.toThrow("UNAUTHENTICATED");
  });

  it("lets a later attempt resume its job's run, and leaves the runs that it does not resume killed", async () => {
    const job = await newJob();
    const first = await startAttempt(job);
    const [run_id, abandoned] = [await first.createRun(), await first.createRun()];
    await move(job, "QUEUED");
    await (await startAttempt(job)).call("runs/update", { run_id, status: "RUNNING" });
    await expect(first.call("runs/log-batch", { run_id })).rejects.toThrow("UNAUTHENTICATED");
    expect([await statusOf(run_id), await statusOf(abandoned)]).toEqual(["RUNNING", "KILLED"]);
    await move(job, "SUCCEEDED");
    expect([await statusOf(run_id), await statusOf(abandoned)]).toEqual(["FINISHED", "KILLED"]);
  });

  it("keeps a job to its own runs", async () => {
    const script = await startAttempt(await newJob());
    const own = await script.createRun();
    for (const run_id of [await lead.createRun(), await (await startAttempt(await newJob())).createRun()]) {
      for (const path of ["runs/get", "runs/update", "runs/log-batch", "metrics/get-history"]) {
        await expect(script.call(path, { run_id, metric_key: "a" })).rejects.toThrow("RESOURCE_DOES_NOT_EXIST");
      }
    }
    expect((await script.call("runs/search", { experiment_ids: ["0"] })).runs).toMatchObject([
      { info: { run_id: own } },
    ]);
  });

  it("calls a run silent until it is heard from again, unless a live job vouches for it", async () => {
    const [run_id, ofJob] = [await lead.createRun(), await (await startAttempt(await newJob())).createRun()];
    await lab.db.query(`UPDATE tracked_runs SET "heardAt" = now() - interval '31 minutes'`);
    expect([await statusOf(run_id), await statusOf(ofJob)]).toEqual(["SILENT", "RUNNING"]);
    await lead.call("runs/set-tag", { run_id, key: "a", value: "b" });
    expect(await statusOf(run_id)).toBe("RUNNING");
  });

  it("loses no point when several writers share several runs", async () => {
    const runs = [await lead.createRun(), await lead.createRun()];
    const steps = Array.from({ length: 48_000 }, (_, step) => step);
    const writers = runs.flatMap((run_id, value) =>
      Array.from({ length: 48 }, (_, writer) => {
        const own = steps.filter((step) => step % 48 === writer);
        const metrics = own.map((step) => ({ key: "loss", value, timestamp: 0, step }));
        return lead.call("runs/log-batch", { run_id, metrics, params: [{ key: `p${writer}`, value: "" }] });
      }),
    );
    await Promise.all(writers);
    for (const [value, run] of runs.entries()) {
      const history = await lead.history(run, "loss", { max_results: 15_000 });
      expect(history.map((point) => [point.step, point.value]).join()).toBe(steps.map((step) => [step, value]).join());
      const { metrics, params } = (await lead.run(run)).data;
      expect([metrics[0].step, params.length]).toEqual([47_999, 48]);
    }
  });
});
