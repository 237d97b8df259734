/** One stage of training within one attempt of a job: it starts trainers, and stores what they make as they go. */
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { Trained } from "../../../core/jobs/training.ts";
import {
  type ModelRecipe,
  type StageName,
  stageOf,
  stepsOf,
  warmupCaveat,
  warmupStepsOf,
} from "../../../core/language-models/recipe.ts";
import { Random } from "../../../core/random.ts";
import type { Domain } from "../../../core/records.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import type { JobContext } from "../job-context.ts";
import { fetchAdapter, storeAdapter, storeFolder } from "./adapter-folder.ts";
import { writeExamples } from "./example-file.ts";
import { removeFolder } from "./scratch.ts";
import { runTrainer } from "./trainer-process.ts";

export interface Stage {
  name: StageName;
  domain: Domain;
  recipe: ModelRecipe;
  seed: number;
  parent: FileRef | null;
  /** An adapter is trained on each. */
  sources: { name: string; file: FileRef }[];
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
    const { name, recipe, parent } = this.stage;
    const runs = [];
    for (const source of sources) runs.push(await this.prepare(source));
    const processes = Math.max(gpus.length, 1);
    const settings = { ...recipe, ...stageOf(recipe, name) };
    const request = { settings, processes, parent: parent && join(this.folder, "parent"), runs };
    const options = { processes, env: { CUDA_VISIBLE_DEVICES: gpus.join() } };

    let position: number | undefined;
    try {
      for await (const event of runTrainer<TrainerEvent>(this.context, "train", request, options)) {
        if (event.event === "loaded") {
          if (position === undefined) this.context.log(`Loaded ${recipe.baseModel}: ${event.device}, ${event.dtype}.`);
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
    const { name, file } = stage.sources[source];
    const output = join(this.folder, String(source));
    await mkdir(output, { recursive: true });
    await context.progress(this.fraction, `Choosing records for ${name}`);
    const examples = join(output, "examples.jsonl");
    const sample = { ...stage, stage: stage.name, file, place: source };
    const { available, drawn } = await writeExamples(sample, examples, context);
    const run = { ...stageOf(stage.recipe, stage.name), records: drawn.single + drawn.guided };
    const counts = `${drawn.single} of ${available.single} single-turn records, ${drawn.guided} of ${available.guided} guided ones`;
    context.log(`${name}: ${counts}, ${stepsOf(run)} steps. ${warmupCaveat(run) ?? ""}`.trim());

    const stored = this.adapters[source].checkpoint;
    const checkpoint = stored ? join(output, "resumed") : null;
    if (stored && checkpoint) await fetchAdapter(context, stored, checkpoint);
    return {
      examples,
      output,
      seed: new Random(stage.seed, `trainer ${source}`).uint32(),
      warmupSteps: warmupStepsOf(run),
      checkpoint,
    };
  }

  private get fraction(): number {
    return sum(this.fractions) / this.fractions.length;
  }

  private async note(event: Exclude<TrainerEvent, { event: "loaded" }>, source: number, gpus: number): Promise<void> {
    const { context } = this;
    const adapter = this.adapters[source];
    if (event.event === "step") {
      const { step, steps, seconds, curves } = event;
      adapter.gpuHours += (gpus * seconds) / 3600;
      // Students' curves stand end to end, each in a stretch as long as the longest run could be.
      const offset = source * stepsOf(stageOf(this.stage.recipe, this.stage.name));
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
      const weights = await storeAdapter(context, join(output, "adapter"));
      this.adapters[source] = {
        gpuHours,
        trained: { ...facts, weights, gpuHours, baseModel: this.stage.recipe.baseModel },
      };
      await removeFolder(output);
    }
    this.saving = this.saving.then(() => context.saveCheckpoint({ adapters: this.adapters }));
    await this.saving;
  }
}
