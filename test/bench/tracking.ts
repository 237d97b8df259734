/** Our tracking API beside an MLflow server on SQLite, both driven by one sequential keep-alive client. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve as resolvePath } from "node:path";
import { text } from "node:stream/consumers";
import pRetry from "p-retry";
import { InputError } from "../../core/input-error.ts";
import { Random } from "../../core/random.ts";
import { median } from "../../core/statistics/descriptive.ts";
import type { Json } from "../support/api.ts";
import { TestLab, temporaryFolder } from "../support/lab.ts";

const RUNS = 2000;
const METRICS = 20;
const HISTORY_POINTS = 100_000;
const CHART_POINTS = 320;
const API = "/api/2.0/mlflow";

/** On node:http, because `fetch` takes about as long as the quickest requests do. */
class Client {
  private readonly agent = new Agent({ keepAlive: true });

  constructor(
    private readonly url: string,
    private readonly token = "",
  ) {}

  async call(path: string, message?: object): Promise<Json> {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${this.token}` };
    const sent = request(this.url + path, { agent: this.agent, method: message ? "POST" : "GET", headers });
    const [response] = await once(sent.end(JSON.stringify(message)), "response");
    const body = await text(response);
    if (response.statusCode !== 200) throw new Error(`${path}: ${body}`);
    return JSON.parse(body);
  }
}

/** Resolves to the values that a chart of `loss` would be drawn from. */
type ReadChart = (client: Client, runId: string) => Promise<number[]>;

const ourChart: ReadChart = async (client, runId) => {
  const query = `{ trackedHistories(runId: "${runId}", metrics: "loss", maxPoints: ${CHART_POINTS}) { steps values timestamps } }`;
  return (await client.call("/graphql", { query })).data.trackedHistories[0].values;
};

const mlflowChart: ReadChart = async (client, runId) => {
  const query = `run_ids=${runId}&metric_key=loss&max_results=${CHART_POINTS}`;
  return (await client.call(`/ajax-api/2.0/mlflow/metrics/get-history-bulk-interval?${query}`)).metrics;
};

async function millisecondsOfEach(times: number, work: (index: number) => Promise<unknown>): Promise<number[]> {
  const durations = [];
  for (let index = 0; index < times; index++) {
    const start = performance.now();
    await work(index);
    durations.push(performance.now() - start);
  }
  return durations;
}

/** Writes count by their mean, so that the occasional gathering of batches into chunks is paid for. */
async function writing(times: number, work: (index: number) => Promise<unknown>): Promise<number> {
  return (await millisecondsOfEach(times, work)).reduce((total, each) => total + each) / times;
}

async function reading(times: number, fewest: number, read: () => Promise<unknown[]>): Promise<number> {
  const durations = await millisecondsOfEach(times, async () => {
    const { length } = await read();
    if (length < fewest) throw new Error(`Expected at least ${fewest} items, and got ${length}.`);
  });
  return median(durations) ?? Number.NaN;
}

interface Timing {
  operation: string;
  target: number;
  milliseconds: number;
}

async function measure(client: Client, readChart: ReadChart): Promise<Timing[]> {
  const random = new Random(1);
  const point = (key: string, step: number): object => ({
    key,
    step,
    timestamp: 1_800_000_000_000 + step,
    value: random.below(1e9) / 1e9,
  });
  const oneOfEach = (step: number): object[] => Array.from({ length: METRICS }, (_, at) => point(`m${at}`, step));
  const log = (run_id: string, metrics: object[]): Promise<Json> =>
    client.call(`${API}/runs/log-batch`, { run_id, metrics });
  const { experiment_id } = await client.call(`${API}/experiments/create`, { name: "benchmark" });

  const runs: string[] = [];
  const create = await writing(RUNS, async (index) => {
    const run = { experiment_id, run_name: `run ${index}`, start_time: Date.now() };
    runs.push((await client.call(`${API}/runs/create`, run)).run.info.run_id);
  });
  for (const run of runs) await log(run, oneOfEach(0));
  const small = await writing(1000, (step) => log(runs[0], oneOfEach(step + 1)));
  const thousand = (batch: number): object[] =>
    Array.from({ length: 1000 }, (_, at) => point("loss", batch * 1000 + at));
  const large = await writing(HISTORY_POINTS / 1000, (batch) => log(runs[1], thousand(batch)));

  const search = (max_results: number): Promise<number> =>
    reading(9, max_results, async () => {
      const query = { filter: "metrics.m0 > 0.25", order_by: ["metrics.m1 DESC"], max_results };
      return (await client.call(`${API}/runs/search`, { experiment_ids: [experiment_id], ...query })).runs;
    });

  async function readHistory(): Promise<object[]> {
    const path = `${API}/metrics/get-history?run_id=${runs[1]}&metric_key=loss&max_results=25000`;
    const pages = [await client.call(path)];
    while (pages.at(-1).next_page_token) {
      pages.push(await client.call(`${path}&page_token=${encodeURIComponent(pages.at(-1).next_page_token)}`));
    }
    return pages.flatMap(({ metrics = [] }) => metrics);
  }

  const chart = await reading(5, CHART_POINTS * 0.9, () => readChart(client, runs[1]));
  return [
    { operation: "Create a run", target: 3, milliseconds: create },
    { operation: "Log 1,000 points of one metric", target: 10, milliseconds: large },
    { operation: "Log one point of 20 metrics", target: 10, milliseconds: small },
    { operation: "Read 100,000 points", target: 10, milliseconds: await reading(3, HISTORY_POINTS, readHistory) },
    { operation: "The same, thinned to 320", target: 10, milliseconds: chart },
    { operation: "Search 2,000 runs, top 100", target: 10, milliseconds: await search(100) },
    { operation: "The same, top 1,000", target: 10, milliseconds: await search(1000) },
  ];
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function measureMlflow(program: string): Promise<Timing[]> {
  const [cwd, port] = [temporaryFolder(), await freePort()];
  const args = `server --backend-store-uri sqlite:///mlflow.db --host 127.0.0.1 --port ${port} --workers 1`.split(" ");
  // Its job runner is off, as that only slows it down here.
  const quiet = { MLFLOW_DISABLE_TELEMETRY: "true", DO_NOT_TRACK: "1", MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false" };
  const server = spawn(program, args, { cwd, env: { ...process.env, ...quiet }, stdio: "ignore" });
  const exited = once(server, "exit");
  try {
    const client = new Client(`http://127.0.0.1:${port}`);
    await pRetry(() => client.call(`${API}/experiments/get?experiment_id=0`), { retries: 120, factor: 1 });
    return await measure(client, mlflowChart);
  } finally {
    server.kill();
    await exited;
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function benchmarkTracking(environment?: string): Promise<boolean> {
  const program = environment && resolvePath(join(environment, "bin", "mlflow"));
  if (!program || !existsSync(program)) {
    throw new InputError("Give the folder of a Python virtual environment that has `mlflow` installed.");
  }
  const lab = await TestLab.start();
  const ours = await measure(new Client(lab.url, lab.lead.token), ourChart).finally(() => lab.stop());
  const theirs = await measureMlflow(program);
  const ratios = ours.map(({ milliseconds }, index) => theirs[index].milliseconds / milliseconds);
  const rounded = (value: number): number => Number(value.toPrecision(3));
  console.table(
    ours.map(({ operation, milliseconds, target }, index) => ({
      operation,
      "ours, ms": rounded(milliseconds),
      "MLflow, ms": rounded(theirs[index].milliseconds),
      "times as fast": rounded(ratios[index]),
      target,
    })),
  );
  return ours.every(({ target }, index) => ratios[index] >= target);
}
