/** One stage of training within one attempt of a job: it starts trainers, and stores what they make as they go. */
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { Trained } from "../../../core/jobs/training.ts";
import { Random } from "../../../core/random.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import type { Reward } from "../../../core/tutoring/reward.ts";
import type { JobContext } from "../job-context.ts";
import { fetchAdapter, storeAdapter, storeFolder } from "./adapter-folder.ts";
import { removeFolder, withFolder } from "./scratch.ts";
import { runTrainer } from "./trainer-process.ts";

/** Without a KL divergence, they are those of a validation. */
interface Rewards {
  step: number;
  rewards: (Reward | null)[];
  kl: number | null;
}

export interface Stage {
  module: "train" | "reinforce";
  settings: { baseModel: string };
  seed: number;
  parent: FileRef | null;
  /** Weights are trained on each. `prepare` writes its `examples`, and gives what else the trainer needs for it. */
  sources: { name: string; prepare(examples: string): Promise<object> }[];
  /** The sources' curves stand end to end, each in a stretch of this many steps. */
  stretch?: number;
  trainsAllWeights?: boolean;
  onRewards?(rewards: Rewards): void;
}

/** The job's own, as CUDA names them. */
export function gpusOfJob(): string[] {
  const count = Number(process.env.STUDENTSIM_GPUS ?? 0);
  const visible = process.env.CUDA_VISIBLE_DEVICES?.split(",");
  return Array.from({ length: count }, (_, index) => visible?.[index] || String(index));
}

/** How far one adapter has come. A list of these is the job's checkpoint. */
interface Progress {
  gpuHours: number;
  checkpoint?: FileRef;
  trained?: Trained;
}

type TrainerEvent =
  | { event: "loaded"; device: string; dtype: string }
  | { event: "step"; step: number; steps: number; seconds: number; curves: Record<string, number> }
  | ({ event: "rewards" } & Rewards)
  | { event: "checkpoint"; folder: string }
  | ({ event: "trained" } & Omit<Trained, "weights">);

/** The trainer failed while it was at this source. */
export class AdapterFailure extends Error {
  constructor(
    readonly source: number,
    override readonly cause: Error,
  ) {
    super(cause.message);
  }
}

export class TrainingSession {
  private readonly fractions: number[];
  private saving = Promise.resolve();

  private constructor(
    private readonly stage: Stage,
    private readonly folder: string,
    private readonly context: JobContext,
    readonly adapters: Progress[],
  ) {
    this.fractions = adapters.map(({ trained }) => (trained ? 1 : 0));
  }

  static async open(stage: Stage, folder: string, context: JobContext): Promise<TrainingSession> {
    const earlier = await context.lastCheckpoint<{ adapters: Progress[] }>();
    if (earlier) context.log("Going on from the last checkpoint.");
    if (stage.parent) await fetchAdapter(context, stage.parent, join(folder, "parent"));
    const adapters = earlier?.adapters ?? stage.sources.map(() => ({ gpuHours: 0 }));
    return new TrainingSession(stage, folder, context, adapters);
  }

  /** Trains these sources in order, in one trainer that has these GPUs. */
  async train(sources: number[], gpus: string[]): Promise<void> {
    const { module, settings, parent } = this.stage;
    const runs = [];
    for (const source of sources) runs.push(await this.prepare(source));
    const processes = Math.max(gpus.length, 1);
    const request = { settings, processes, parent: parent && join(this.folder, "parent"), runs };
    const options = { processes, env: { CUDA_VISIBLE_DEVICES: gpus.join() } };

    let position: number | undefined;
    try {
      for await (const event of runTrainer<TrainerEvent>(this.context, module, request, options)) {
        if (event.event === "loaded") {
          if (position === undefined)
            this.context.log(`Loaded ${settings.baseModel}: ${event.device}, ${event.dtype}.`);
          position ??= 0;
        } else if (position !== undefined) {
          await this.note(event, sources[position], gpus.length);
          if (event.event === "trained") position++;
        }
      }
    } catch (error) {
      if (position === undefined) throw error;
      if (position < sources.length) throw new AdapterFailure(sources[position], error as Error);
    }
  }

  private async prepare(source: number): Promise<object> {
    const { context, stage } = this;
    const { name, prepare } = stage.sources[source];
    const output = join(this.folder, String(source));
    await mkdir(output, { recursive: true });
    await context.progress(this.fraction, `Choosing records for ${name}`);
    const examples = join(output, "examples.jsonl");
    const run = await prepare(examples);

    const stored = this.adapters[source].checkpoint;
    const checkpoint = stored ? join(output, "resumed") : null;
    if (stored && checkpoint) await fetchAdapter(context, stored, checkpoint);
    return { ...run, examples, output, seed: new Random(stage.seed, `trainer ${source}`).uint32(), checkpoint };
  }

  private get fraction(): number {
    return sum(this.fractions) / this.fractions.length;
  }

  private async note(event: Exclude<TrainerEvent, { event: "loaded" }>, source: number, gpus: number): Promise<void> {
    const { context } = this;
    const adapter = this.adapters[source];
    if (event.event === "rewards") return this.stage.onRewards?.(event);
    if (event.event === "step") {
      const { step, steps, seconds, curves } = event;
      adapter.gpuHours += (gpus * seconds) / 3600;
      const offset = source * (this.stage.stretch ?? 0);
      for (const [name, value] of Object.entries(curves)) context.measure(name, offset + step, value);
      this.fractions[source] = step / steps;
      return context.progress(this.fraction, `Training ${this.stage.sources[source].name}, step ${step} of ${steps}`);
    }
    if (event.event === "checkpoint") {
      adapter.checkpoint = await storeFolder(context, event.folder);
      await removeFolder(event.folder);
    } else {
      const { event: _, ...facts } = event;
      const { gpuHours } = adapter;
      const output = join(this.folder, String(source));
      const store = this.stage.trainsAllWeights ? storeFolder : storeAdapter;
      const weights = await store(context, join(output, "weights"));
      this.adapters[source] = {
        gpuHours,
        trained: { ...facts, weights, gpuHours, baseModel: this.stage.settings.baseModel },
      };
      await removeFolder(output);
    }
    this.saving = this.saving.then(() => context.saveCheckpoint({ adapters: this.adapters }));
    await this.saving;
  }
}

/** A stage with one source, of whose steps all the GPUs take a share. */
export function trainTogether(stage: Stage, context: JobContext): Promise<Trained> {
  return withFolder(async (folder) => {
    const session = await TrainingSession.open(stage, folder, context);
    if (!session.adapters[0].trained) {
      await session
        .train([0], gpusOfJob())
        .catch((error) => Promise.reject(error instanceof AdapterFailure ? error.cause : error));
    }
    const [{ trained }] = session.adapters;
    if (!trained) throw new Error("The trainer ended without an adapter.");
    return trained;
  });
}
