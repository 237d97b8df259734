/** Our tracking API beside an MLflow server on SQLite, both driven by one sequential keep-alive client. */
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import pRetry from "p-retry";
import { Random } from "../../core/random.ts";
import type { Json } from "../support/api.ts";
import { TestLab } from "../support/lab.ts";
import { findMlflow, MlflowServer } from "./mlflow-server.ts";
import { millisecondsOf, millisecondsOfEach, percentile, rounded } from "./timing.ts";

const RUNS = 2000;
const METRICS = 20;
const HISTORY_POINTS = 100_000;
const CHART_POINTS = 320;
const RESTARTS = 3;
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

/** Writes count by their mean, so that the occasional gathering of batches into chunks is paid for. */
async function writing(times: number, work: (index: number) => Promise<unknown>): Promise<number> {
  return (await millisecondsOfEach(times, work)).reduce((total, each) => total + each) / times;
}

async function reading(times: number, fewest: number, read: () => Promise<unknown[]>): Promise<number> {
  const durations = await millisecondsOfEach(times, async () => {
    const { length } = await read();
    if (length < fewest) throw new Error(`Expected at least ${fewest} items, and got ${length}.`);
  });
  return percentile(durations, 50);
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
    { operation: "Search 2,000 runs, top 100", target: 5, milliseconds: await search(100) },
    { operation: "The same, top 1,000", target: 10, milliseconds: await search(1000) },
  ];
}

/** `start` resolves to a client of a server that may not be answering yet. */
async function measureServer(
  start: () => Promise<Client>,
  stop: () => Promise<void>,
  readChart: ReadChart,
): Promise<Timing[]> {
  async function answering(): Promise<Client> {
    const client = await start();
    await pRetry(() => client.call(`${API}/experiments/get?experiment_id=0`), {
      retries: 6000,
      minTimeout: 20,
      factor: 1,
    });
    return client;
  }
  const timings = await measure(await answering(), readChart);
  const starts = [];
  for (let round = 0; round < RESTARTS; round++) {
    await stop();
    starts.push(await millisecondsOf(answering));
  }
  return [...timings, { operation: "Start again on this data", target: 2, milliseconds: percentile(starts, 50) }];
}

async function measureOurs(): Promise<Timing[]> {
  const lab = await TestLab.start();
  const stop = (): Promise<void> => lab.kill("SIGTERM");
  async function start(): Promise<Client> {
    await lab.restart();
    return new Client(lab.url, lab.lead.token);
  }
  await stop();
  return measureServer(start, stop, ourChart).finally(() => lab.stop());
}

function measureMlflow(server: MlflowServer): Promise<Timing[]> {
  const start = (): Promise<Client> => server.start().then(() => new Client(server.url));
  return measureServer(start, () => server.stop(), mlflowChart).finally(() => server.remove());
}

export async function benchmarkTracking(environment?: string): Promise<boolean> {
  const program = findMlflow(environment);
  const ours = await measureOurs();
  const theirs = await measureMlflow(new MlflowServer(program));
  const ratios = ours.map(({ milliseconds }, index) => theirs[index].milliseconds / milliseconds);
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
