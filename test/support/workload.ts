/** All that a busy lab does at once, by clients that send again whatever got no answer and note what got one. */
import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Random } from "../../core/random.ts";
import type { Api, Json } from "./api.ts";
import { createTestRecipes, importText, smallPgn } from "./experiments.ts";
import { Mlflow } from "./mlflow.ts";
import { answersOf, CONDITIONS, openStudy, Rater, tagOf } from "./studies.ts";

export const RATERS_PER_ITEM = 4;
const RATERS = 50;
/** Enough for every rater to rate once in each round. */
const POSITIONS_PER_ROUND = 5;
const POINTS_PER_BATCH = 100;
const RETRIES = 50;
const RETRY_MS = 250;
const OUTAGE = /^(TypeError: (fetch failed|terminated)|SyntaxError)|is starting|Something went wrong/;
const LAUNCH = "mutation ($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }";
const UNFINISHED = "{ jobs(filter: { status: [QUEUED, RUNNING] }, first: 1000) { nodes { kind status } } }";

async function persistently<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  for (let failures = 1; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (!OUTAGE.test(String(error)) || failures > RETRIES) throw error;
      // Fifty clients that ask without pause would slow the start that they wait for.
      await setTimeout(RETRY_MS * failures);
    }
  }
}

export class Workload {
  readonly acknowledged = {
    ratings: [] as string[],
    points: 0,
    uploads: new Map<string, Uint8Array>(),
    datasets: [] as string[],
    experiments: [] as string[],
  };
  private readonly tasks = new Map<Rater, Json>();
  private seeds = 0;

  private constructor(
    readonly lead: Api,
    readonly mlflow: Mlflow,
    readonly runId: string,
    readonly studyId: string,
    readonly items: number,
  ) {}

  static async prepare(lead: Api, rounds: number): Promise<Workload> {
    await createTestRecipes(lead);
    const positions = POSITIONS_PER_ROUND * rounds;
    const studyId = await openStudy(lead, positions, { ratersPerItem: RATERS_PER_ITEM });
    const mlflow = new Mlflow(lead);
    const work = new Workload(lead, mlflow, await mlflow.createRun(), studyId, positions * CONDITIONS.length);
    const raters = await Promise.all(Array.from({ length: RATERS }, () => Rater.invite(lead, studyId)));
    await Promise.all(raters.map(async (rater) => work.tasks.set(rater, await rater.start())));
    return work;
  }

  /** Resolves once an import and a job of an experiment are running, and starts either if there is none. */
  async keepJobsRunning(): Promise<void> {
    for (; ; await setTimeout(200)) {
      const jobs = await this.unfinishedJobs();
      const imports = jobs.filter(({ kind }) => kind === "IMPORT");
      const others = jobs.filter(({ kind }) => kind !== "IMPORT");
      if ([imports, others].every((some) => some.some(({ status }) => status === "RUNNING"))) return;
      if (imports.length === 0) {
        const sizes = { studentCount: 1, trainRecords: 40, testRecords: 10 };
        this.acknowledged.datasets.push(await persistently(() => importText(this.lead, "a.pgn", smallPgn(), sizes)));
      }
      if (others.length === 0) await this.launch({ seed: ++this.seeds });
    }
  }

  /** Everyone rates once and an experiment reuses results, while logging and uploads go on until `event` is over. */
  async during(event: Promise<void>, random: Random): Promise<void> {
    let isOver = false;
    async function repeat(step: () => Promise<void>, pauseMs: number): Promise<void> {
      for (; !isOver; await setTimeout(pauseMs)) await step();
    }
    await Promise.all([
      event.finally(() => {
        isOver = true;
      }),
      repeat(() => this.log(), 20),
      repeat(() => this.upload(), 100),
      setTimeout(random.below(300)).then(() => this.launch({ seed: 1, reuse: true })),
      ...[...this.tasks.keys()].map((rater) => this.rate(rater, random)),
    ]);
  }

  /** Rates what is left, and waits for the jobs. */
  async finish(random: Random): Promise<void> {
    while (this.tasks.size > 0) await Promise.all([...this.tasks.keys()].map((rater) => this.rate(rater, random)));
    while ((await this.unfinishedJobs()).length > 0) await setTimeout(250);
  }

  private async unfinishedJobs(): Promise<Json[]> {
    return (await persistently(() => this.lead.query(UNFINISHED))).jobs.nodes;
  }

  private async launch(choices: object): Promise<void> {
    const [datasetId] = this.acknowledged.datasets;
    const input = { datasetId, recipe: "tiny", simulators: ["studentsim", "wrong-student"], ...choices };
    const { launchExperiment } = await persistently(() => this.lead.query(LAUNCH, { input }));
    this.acknowledged.experiments.push(launchExperiment.id);
  }

  private async log(): Promise<void> {
    const steps = Array.from({ length: POINTS_PER_BATCH }, (_, index) => this.acknowledged.points + index);
    const metrics = steps.map((step) => ({ key: "loss", value: step, timestamp: 0, step }));
    await persistently(() => this.mlflow.call("runs/log-batch", { run_id: this.runId, metrics }));
    this.acknowledged.points += POINTS_PER_BATCH;
  }

  private async upload(): Promise<void> {
    const bytes = randomBytes(100_000);
    this.acknowledged.uploads.set(await persistently(() => this.lead.upload("noise.bin", bytes)), bytes);
  }

  /** One in ten presses the button twice. */
  private async rate(rater: Rater, random: Random): Promise<void> {
    const task = this.tasks.get(rater);
    const receipt = `${rater.id} ${tagOf(task)}`;
    const submit = (): Promise<Json> => persistently(() => rater.submit(task, answersOf(3, receipt)));
    const [next] = await Promise.all(random.next() < 0.1 ? [submit(), submit()] : [submit()]);
    this.acknowledged.ratings.push(receipt);
    if (next) this.tasks.set(rater, next);
    else this.tasks.delete(rater);
  }
}
