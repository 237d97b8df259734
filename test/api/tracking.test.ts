import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Api, type Json } from "../support/api.ts";
import { TestLab } from "../support/lab.ts";
import { Mlflow } from "../support/mlflow.ts";
import { describeWith } from "../support/prerequisites.ts";

let lab: TestLab;
let mlflow: Mlflow;

beforeAll(async () => {
  lab = await TestLab.start({ args: ["--slots", "0"] });
  mlflow = new Mlflow(lab.lead);
});
afterAll(() => lab.stop());

const point = (step: number, value: number | string, key = "loss"): Json => ({ key, value, timestamp: step, step });

async function readRun(id: string, fields: string): Promise<Json> {
  return (await lab.lead.query(`query ($id: ID!) { trackedRun(id: $id) { ${fields} } }`, { id })).trackedRun;
}

async function readLoss(runId: string, maxPoints?: number): Promise<Json> {
  const query = `query ($runId: ID!, $maxPoints: Int) {
    trackedHistories(runId: $runId, metrics: "loss", maxPoints: $maxPoints) { isThinned steps values } }`;
  return (await lab.lead.query(query, { runId, maxPoints })).trackedHistories[0];
}

describeWith("MLflow", "MLflow's own client", (python) => {
  it("logs, resumes, searches and reads back, and is told that artifacts are not kept", async () => {
    const env = {
      ...process.env,
      MLFLOW_TRACKING_URI: lab.url,
      MLFLOW_TRACKING_TOKEN: lab.lead.token,
      MLFLOW_DISABLE_TELEMETRY: "true",
      MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT: "true",
    };
    const before = readdirSync(lab.dataDir);
    const script = resolve("test/support/mlflow-script.py");
    const { id, ...read } = JSON.parse((await promisify(execFile)(python, [script], { env, cwd: lab.dataDir })).stdout);
    expect(read).toEqual({
      resumed: ["RUNNING", null],
      found: ["pooled", "FINISHED", "-inf", "S01"],
      history: [
        [0, "2.5"],
        [1, "nan"],
        [2, "inf"],
        [2, "1.5"],
        [3, "-inf"],
      ],
      artifactError: expect.stringContaining("stores no artifacts"),
      defaultExperiment: "Default",
    });
    expect(readdirSync(lab.dataDir)).toEqual(before);
    expect((await readLoss(id)).values).toEqual([2.5, "NaN", "Infinity", 1.5, "-Infinity"]);
    expect(await readRun(id, "experimentName provenance metrics { value } params { value earlierValues }")).toEqual({
      experimentName: "stage 1",
      provenance: "IMPORTED",
      metrics: [{ value: 0.75 }, { value: "-Infinity" }],
      params: [
        { value: "128", earlierValues: [] },
        { value: "checkpoint-2", earlierValues: ["None"] },
        { value: "x".repeat(7000), earlierValues: [] },
      ],
    });
  });
});

it("keeps a batch that has an overlong or unstorable param, and stores a retried batch once", async () => {
  const run_id = await mlflow.createRun();
  const params = [
    { key: "__proto__", value: "a\0b\ud800" },
    { key: "long", value: "x".repeat(50_000) },
  ];
  const metrics = [point(1, "NaN"), point(2, 5e-324), point(0, 1, 'a "b", {c}\\')];
  for (const _ of ["sent", "retried"]) await mlflow.call("runs/log-batch", { run_id, params, metrics });
  expect(await mlflow.history(run_id, "loss")).toEqual(metrics.slice(0, 2));
  expect(await mlflow.history(run_id, metrics[2].key)).toEqual([metrics[2]]);
  expect(await readRun(run_id, "params { name value earlierValues } metrics { value }")).toEqual({
    params: [
      { name: "__proto__", value: "a\uFFFDb\uFFFD", earlierValues: [] },
      { name: "long", value: `${"x".repeat(8000)}… (cut from 50000 characters)`, earlierValues: [] },
    ],
    metrics: [{ value: 1 }, { value: 5e-324 }],
  });
});

it("gives a long history that came out of order whole, in pages or thinned, even after a crash", async () => {
  const run_id = await mlflow.createRun();
  const odd: Record<number, number | string> = { 777: 90, 20001: "NaN", 33333: -90, 45000: 80, 64000: 70 };
  const points = Array.from({ length: 65_000 }, (_, step) => point(step, odd[step] ?? Math.sin(step)));
  for (const batch of [8, 9, 10, 11, 0, 1, 2, 3, 3, 4, 5, 6, 12, 7, 0]) {
    await mlflow.call("runs/log-batch", { run_id, metrics: points.slice(batch * 5000, (batch + 1) * 5000) });
  }
  await lab.kill("SIGKILL");
  await lab.restart();
  mlflow = new Mlflow(lab.lead);

  const expected = JSON.stringify(points);
  expect(JSON.stringify(await mlflow.history(run_id, "loss"))).toBe(expected);
  expect(JSON.stringify(await mlflow.history(run_id, "loss", { max_results: 12_345 }))).toBe(expected);
  expect((await mlflow.run(run_id)).data.metrics).toEqual([points.at(-1)]);
  const whole = await readLoss(run_id);
  expect([whole.isThinned, whole.values.join()]).toEqual([false, points.map(({ value }) => value).join()]);
  const { isThinned, steps, values } = await readLoss(run_id, 100);
  expect([isThinned, steps[0], steps.at(-1), steps.length > 50 && steps.length <= 100]).toEqual([
    true,
    0,
    64_999,
    true,
  ]);
  expect(Object.keys(odd).map((step) => values[steps.indexOf(Number(step))])).toEqual(Object.values(odd));
});

it("searches by metrics, params, tags and attributes, with NaN meeting no condition", async () => {
  const { experiment_id } = await mlflow.call("experiments/create", { name: "sweep" });
  for (const [run_name, loss] of Object.entries({ a: 3, b: "NaN", c: 1, d: "Infinity", e: 2 })) {
    const run_id = await mlflow.createRun({ experiment_id, run_name, tags: [{ key: "kind", value: `k${loss}` }] });
    await mlflow.call("runs/log-batch", { run_id, metrics: [point(0, loss)], params: [{ key: "p", value: run_name }] });
  }
  const search = (query: object): Promise<Json> =>
    mlflow.call("runs/search", { experiment_ids: [experiment_id], ...query });
  const names = ({ runs }: Json): string => runs.map(({ info }: Json) => info.run_name).join("");
  expect(names(await search({ filter: "metrics.loss > 1.5", order_by: ["metrics.loss DESC"] }))).toBe("dae");
  expect(names(await search({ filter: "params.p != 'a' AND tags.kind LIKE 'k_' AND status = 'RUNNING'" }))).toBe("ec");
  expect(names(await search({ filter: "start_time > 0.5 AND end_time > 0" }))).toBe("");
  const first = await search({ order_by: ["metrics.loss"], max_results: 3 });
  const second = await search({ order_by: ["metrics.loss"], max_results: 3, page_token: first.next_page_token });
  expect([names(first), names(second), second.next_page_token]).toEqual(["cea", "db", undefined]);
});

it("answers mistakes with MLflow's codes, and stores nothing of a batch that it refuses", async () => {
  const run_id = await mlflow.createRun();
  const metrics = [point(0, 1)];
  const params = Array.from({ length: 300 }, (_, index) => ({ key: `p${index}`, value: "x".repeat(8000) }));
  const mistakes: [string, object, string][] = [
    ["experiments/get-by-name", { experiment_name: "none" }, "404 RESOURCE_DOES_NOT_EXIST"],
    ["experiments/create", { name: "Default" }, "400 RESOURCE_ALREADY_EXISTS"],
    ["runs/create", { experiment_id: "999" }, "404 RESOURCE_DOES_NOT_EXIST There is no such experiment"],
    ["runs/get", { run_id: "junk" }, "404 RESOURCE_DOES_NOT_EXIST There is no such run"],
    [
      "runs/log-batch",
      { run_id, metrics: [...metrics, point(1, "one")] },
      "400 INVALID_PARAMETER_VALUE metrics.1.value",
    ],
    ["runs/log-batch", { run_id, metrics, params }, "400 INVALID_PARAMETER_VALUE A run holds 2000000 bytes"],
    [
      "runs/set-tag",
      { run_id, key: "a", value: "x".repeat(5 << 20) },
      "400 INVALID_PARAMETER_VALUE request entity too",
    ],
    ["runs/search", { filter: "metrics.a IN (1)" }, "400 INVALID_PARAMETER_VALUE The filter cannot be read"],
    ["metrics/get-history", { run_id, metric_key: "a", page_token: "junk" }, "400 INVALID_PARAMETER_VALUE page_token"],
    ["registered-models/create", { name: "a" }, "404 ENDPOINT_NOT_FOUND"],
  ];
  for (const [path, message, expected] of mistakes) {
    const { status, body } = await mlflow.send(path, message);
    expect(`${status} ${body.error_code} ${body.message}`).toContain(expected);
  }
  expect(await mlflow.history(run_id, "loss")).toEqual([]);
});

it("lets leads write, viewers read and nobody else in", async () => {
  const run_id = await mlflow.createRun();
  const reads = {
    "experiments/get": { experiment_id: "0" },
    "experiments/get-by-name": { experiment_name: "Default" },
    "runs/get": { run_id },
    "runs/search": { experiment_ids: ["0"] },
    "metrics/get-history": { run_id, metric_key: "loss" },
  };
  const writes = {
    "experiments/create": { name: "by role" },
    "runs/create": {},
    "runs/update": { run_id, status: "KILLED" },
    "runs/log-batch": { run_id },
    "runs/log-metric": { run_id, ...point(0, 1) },
    "runs/log-parameter": { run_id, key: "a", value: "b" },
    "runs/set-tag": { run_id, key: "mlflow.runName", value: "renamed" },
  };
  async function statusesFor(api: Api, requests: object): Promise<string> {
    const answers = Object.entries(requests).map(([path, message]) => new Mlflow(api).send(path, message));
    return [...new Set((await Promise.all(answers)).map(({ status }) => status))].join();
  }
  const others = [lab.anonymous, new Api(lab.url, "wrong"), await lab.as("ANNOTATOR"), await lab.as("VIEWER")];
  const everyone = [...others, lab.lead];
  expect(await Promise.all(everyone.map((api) => statusesFor(api, reads)))).toEqual([
    "401",
    "401",
    "403",
    "200",
    "200",
  ]);
  expect(await Promise.all(others.map((api) => statusesFor(api, writes)))).toEqual(["401", "401", "403", "403"]);
  expect(await readRun(run_id, "status params { name }")).toEqual({ status: "RUNNING", params: [] });
  expect(await statusesFor(lab.lead, writes)).toBe("200");
  expect(await readRun(run_id, "name status")).toEqual({ name: "renamed", status: "KILLED" });
});

it("lists runs, and deletes one for good", async () => {
  const id = await mlflow.createRun({ run_name: "doomed" });
  await mlflow.call("runs/log-metric", { run_id: id, ...point(0, 1) });
  const list = `{ trackedRuns(filter: { search: "DOOM", status: RUNNING, experimentName: "Default" }) { nodes { name } } }`;
  expect((await lab.lead.query(list)).trackedRuns.nodes).toEqual([{ name: "doomed" }]);
  await lab.lead.query("mutation ($id: ID!) { deleteTrackedRun(id: $id) }", { id });
  expect((await lab.lead.query(list)).trackedRuns.nodes).toEqual([]);
  await expect(mlflow.history(id, "loss")).rejects.toThrow("RESOURCE_DOES_NOT_EXIST");
});
