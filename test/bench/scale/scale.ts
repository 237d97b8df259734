/** Every page and its queries, the main commands and an annotator's waits in a large synthetic lab, and in a tenth of it. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { InputError } from "../../../core/input-error.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import type { Api } from "../../support/api.ts";
import { cli, TestLab } from "../../support/lab.ts";
import { Mlflow } from "../../support/mlflow.ts";
import { FINDERS } from "../../support/programs.ts";
import { millisecondsOf, percentile, rounded } from "../timing.ts";
import { annotatorWaits, type Waits } from "./annotator-waits.ts";
import { pageQueries } from "./page-queries.ts";
import { openPages } from "./pages.ts";
import { fillLab, type Ids, type Size, sizeOf } from "./synthetic-lab.ts";

const RUNS = 30_000;
const FEWEST_RUNS = 3000;
const TARGETS_MS = { list: 100, comparison: 1000, annotator: 250 };
const MAX_GROWTH = 12;
/** Each is repeated this often, or for this long if that comes first, but three times at least. A list always gets all. */
const REPEATS = { times: 20, milliseconds: 250 };
const ONCE_FROM_MS = 2000;
const SHOWN_FROM_MS = 50;

interface Work {
  name: string;
  target?: number;
  run(): Promise<unknown>;
}

function commands(lab: TestLab, { experiment, sweep, study, student, dataset }: Ids): Work[] {
  const command = (name: string, ...args: string[]): Work => ({
    name: `command: ${name}`,
    async run() {
      const { code, stderr } = await cli([...name.split(" "), ...args, "--data-dir", lab.dataDir]);
      if (code !== 0) throw new Error(`${name}: ${stderr}`);
    },
  });
  return [
    command("jobs list"),
    command("students list"),
    command("experiment results", experiment),
    command("experiment yaml", sweep),
    command("adapters list", experiment),
    command("students erase", student),
    command("students export", student, join(lab.dataDir, "student.zip")),
    command("export", dataset, join(lab.dataDir, "questions.jsonl")),
    ...Object.entries({ experiment, sweep, study }).map(([subject, id]) =>
      command(`report ${subject}`, id, "-o", join(lab.dataDir, "report.html")),
    ),
    command("backup", join(lab.dataDir, "backup.tar.gz")),
  ];
}

function requests(lead: Api, ids: Ids): { work: Work[]; leftOut: string[] } {
  const { queries, leftOut } = pageQueries(ids);
  const work: Work[] = queries.map(({ name, query, variables, isList }) => ({
    name,
    target: isList ? TARGETS_MS.list : ["Comparison", "PairedRuns"].includes(name) ? TARGETS_MS.comparison : undefined,
    run: () => lead.query(query, variables).catch((error) => Promise.reject(new Error(`${name}: ${error.message}`))),
  }));
  const search = { experiment_ids: [0], filter: "metrics.m0 > 0.25", order_by: ["metrics.m1 DESC"], max_results: 100 };
  return {
    work: [...work, { name: "MLflow runs/search", run: () => new Mlflow(lead).call("runs/search", search) }],
    leftOut,
  };
}

/** A first call is left out, unless it takes so long that compiling is no part of it to speak of. */
async function durationsOf({ run, target }: Work, times: number): Promise<number[]> {
  const first = await millisecondsOf(run);
  if (first > ONCE_FROM_MS) return [first];
  const durations: number[] = [];
  const fewest = target === TARGETS_MS.list ? times : 3;
  while (durations.length < times && (durations.length < fewest || sum(durations) < REPEATS.milliseconds))
    durations.push(await millisecondsOf(run));
  return durations;
}

function residentMegabytes(server: number | undefined): { server: number; database: number } {
  const processes = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const total = (column: number): number =>
    Math.round(sum(processes.filter((row) => row[column] === server).map((row) => row[2])) / 1024);
  return { server: total(0), database: total(1) };
}

interface Measured {
  timed: (Work & { durations: number[] })[];
  leftOut: string[];
  annotator?: Awaited<ReturnType<typeof annotatorWaits>>;
}

async function measure(size: Size, isFull: boolean, chromium: string): Promise<Measured> {
  const lab = await TestLab.start();
  try {
    const ids = await fillLab(lab, size);
    const { work, leftOut } = requests(lab.lead, ids);
    const timed = [];
    for (const each of work) timed.push({ ...each, durations: await durationsOf(each, isFull ? REPEATS.times : 3) });
    const { pages, close } = await openPages(chromium, lab.lead, ids);
    try {
      for (const each of pages) timed.push({ ...each, durations: await durationsOf(each, 3) });
    } finally {
      await close();
    }
    for (const each of commands(lab, ids)) timed.push({ ...each, durations: [await millisecondsOf(each.run)] });
    const { server, database } = residentMegabytes(lab.process.pid);
    const counts = Object.entries(size).map(([what, count]) => `${count.toLocaleString("en")} ${what}`);
    console.log(`Synthetic: ${counts.join(", ")}. The server holds ${server} MB, and its database ${database} MB.`);
    return { timed, leftOut, annotator: isFull ? await annotatorWaits(lab.lead, ids, size) : undefined };
  } finally {
    await lab.stop();
  }
}

function describeWaits(meanwhile: string, { waits, milliseconds }: Waits): string {
  const [median, slow, longest] = [50, 95, 100].map((rank) => percentile(waits, rank));
  return `While ${meanwhile}, in ${rounded(milliseconds / 1000)} s, an annotator waited ${waits.length} times: ${median} at the median, ${slow} at the 95th percentile and ${longest} at most.`;
}

export async function benchmarkScale(runs = String(RUNS)): Promise<boolean> {
  if (!(Number(runs) >= FEWEST_RUNS)) throw new InputError(`Give a number of runs, ${FEWEST_RUNS} at least.`);
  const chromium = FINDERS.Chromium();
  if (!chromium) throw new InputError("This benchmark needs Chromium.");
  const tenth = await measure(sizeOf(Math.round(Number(runs) / 10)), false, chromium);
  const { timed, leftOut, annotator } = await measure(sizeOf(Math.round(Number(runs))), true, chromium);
  const rows = timed.map(({ name, target, durations }, index) => {
    const [median, slow] = [percentile(durations, 50), percentile(durations, 95)];
    const growth = rounded(median / percentile(tenth.timed[index].durations, 50));
    const met = slow < (target ?? Infinity) && growth <= MAX_GROWTH;
    return { name, median, "95th percentile": slow, target: target ?? "", "times a tenth's": growth, met };
  });
  const shown = rows.filter((row) => row["95th percentile"] >= SHOWN_FROM_MS || !row.met);
  console.table(shown.sort((one, other) => other.median - one.median));
  console.log(`Times are in milliseconds. ${rows.length - shown.length} other queries took under ${SHOWN_FROM_MS}.`);
  const lists = rows.filter(({ target }) => target === TARGETS_MS.list);
  console.log(
    `${lists.filter(({ met }) => met).length} of ${lists.length} lists, with their orders and filters, met the target.`,
  );
  console.log(`Not timed, for want of what they ask about: ${leftOut.join(", ")}.`);
  const { reading, importing } = annotator as NonNullable<typeof annotator>;
  console.log(describeWaits("a lead read the agreement and the results", reading));
  console.log(describeWaits("games and ratings were imported", importing), `The target is ${TARGETS_MS.annotator}.`);
  return rows.every(({ met }) => met) && Math.max(...importing.waits) <= TARGETS_MS.annotator;
}
