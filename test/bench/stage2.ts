/** Stage 2 in one trainer, against one `swift sft` process per student, on the same records and settings. */
import { execFile } from "node:child_process";
import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { importDataset } from "../../apps/runner/datasets/import-job.ts";
import { fetchAdapter } from "../../apps/runner/language-model/adapter-folder.ts";
import { writeExamples } from "../../apps/runner/language-model/example-file.ts";
import { withFolder } from "../../apps/runner/language-model/scratch.ts";
import { trainPooled, trainStudents } from "../../apps/runner/language-model/training.ts";
import { InputError } from "../../core/input-error.ts";
import type { ImportResult } from "../../core/jobs/import.ts";
import type { ModelRecipe } from "../../core/language-models/recipe.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { SMALL_RECIPE } from "../../seeds/model-recipes.ts";
import { MemoryContext } from "../support/memory-context.ts";

const STUDENTS = 10;
const TARGET_RATIO = 2;
const SEED = 42;
const RECIPE: ModelRecipe = { ...SMALL_RECIPE, pooledRecords: 16, studentRecords: 16, studentWarmup: 0 };
/** The model's own chat template adds this, and swift's does not. */
const SYSTEM = "You are a helpful AI assistant named SmolLM, trained by Hugging Face";
const PEER_ENVIRONMENT = {
  USE_HF: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  PYTHONDONTWRITEBYTECODE: "",
  CUDA_VISIBLE_DEVICES: "",
};

async function importGames(folder: string, context: MemoryContext): Promise<ImportResult> {
  const names = (await readdir(folder)).filter((name) => name.includes(".pgn")).sort();
  const files = await Promise.all(
    names.map(async (name) => ({ name, file: await context.write(createReadStream(join(folder, name))) })),
  );
  const options = { studentCount: STUDENTS, trainRecords: 300, testRecords: 30, seed: SEED };
  return importDataset({ domain: "chess", source: { kind: "files", files }, options }, context);
}

/** Resolves to the seconds that swift itself counts as training. */
async function swiftSft(dataset: string, parent: string, output: string): Promise<number> {
  const flags = {
    model: RECIPE.baseModel,
    model_type: "llama",
    template: "chatml",
    system: SYSTEM,
    dataset,
    output_dir: output,
    train_type: "lora",
    adapters: parent,
    load_args: false,
    loss_scale: "last_round",
    learning_rate: RECIPE.studentLearningRate,
    warmup_steps: RECIPE.studentWarmup,
    lr_scheduler_type: RECIPE.schedule,
    adam_beta2: RECIPE.beta2,
    weight_decay: RECIPE.weightDecay,
    per_device_train_batch_size: RECIPE.studentBatchSize,
    gradient_accumulation_steps: 1,
    num_train_epochs: RECIPE.studentEpochs,
    gradient_checkpointing: RECIPE.gradientCheckpointing,
    max_length: RECIPE.maxTokens,
    eval_strategy: "no",
    report_to: "none",
    torch_dtype: "float32",
    bf16: false,
    fp16: false,
    use_cpu: true,
  };
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const { stdout } = await promisify(execFile)("swift", ["sft", ...args], {
    env: { ...process.env, ...PEER_ENVIRONMENT },
    maxBuffer: 1 << 26,
  });
  return Number(/'train_runtime': '?([\d.]+)/.exec(stdout)?.[1]);
}

async function timed<Result>(work: () => Promise<Result>): Promise<[number, Result]> {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) / 1000, result];
}

export async function benchmarkStage2(dataFolder?: string): Promise<boolean> {
  if (!dataFolder) throw new InputError("Give a folder of annotated PGN files, and have ms-swift 3.12.5 on the PATH.");
  const context = new MemoryContext();
  const dataset = await importGames(dataFolder, context);
  const stage = { domain: "chess", recipe: RECIPE, seed: SEED } as const;
  const { weights: pooled } = await trainPooled({ ...stage, variant: "pooled", pool: dataset.pool.file }, context);
  const students = dataset.students.map(({ train }, index) => ({
    id: `${index}`,
    pseudonym: `${index}`,
    train: train.file,
  }));

  context.nextJob();
  const [ours, { adapters }] = await timed(() => trainStudents({ ...stage, pooled, students }, context));
  const peers = await withFolder(async (folder) => {
    await fetchAdapter(context, pooled, join(folder, "parent"));
    const times: [number, number][] = [];
    for (const [index, { train }] of students.entries()) {
      const path = join(folder, `${index}.jsonl`);
      await writeExamples({ ...stage, stage: "student", file: train, place: index }, path, context);
      times.push(await timed(() => swiftSft(path, join(folder, "parent"), join(folder, `out-${index}`))));
    }
    return times;
  });

  const [peer, peerTraining] = [0, 1].map((part) => sum(peers.map((times) => times[part])));
  console.table({
    "StudentSim Lab, all of stage 2": Math.round(ours),
    "swift sft, one process per student": Math.round(peer),
    "swift sft, without start-up and loading": Math.round(peerTraining),
  });
  console.log(`${adapters.length} adapters, ${(peer / ours).toFixed(1)}x as fast. The target is ${TARGET_RATIO}x.`);
  return adapters.length === STUDENTS && peer / ours >= TARGET_RATIO;
}
