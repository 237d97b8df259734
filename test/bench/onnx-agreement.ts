/**
 * Whether ONNX Runtime gives PyTorch's greedy answers, as several adapters on one loaded model. The folder holds a
 * PEFT folder for each adapter, and questions.jsonl with a `Question` on each line. The adapters name the base model.
 */
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { storeAdapter } from "../../apps/runner/language-model/adapter-folder.ts";
import type { Answerer } from "../../apps/runner/language-model/answerer.ts";
import { openTorch } from "../../apps/runner/language-model/torch-answerer.ts";
import { exportOnnx } from "../../apps/runner/serving/export-job.ts";
import { openOnnx } from "../../apps/runner/serving/onnx-answerer.ts";
import { InputError } from "../../core/input-error.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { Question } from "../../core/language-models/question.ts";
import { MemoryContext } from "../support/memory-context.ts";

const TARGET = 0.99;
const USAGE = "Give a folder that holds questions.jsonl, and two or more PEFT folders of one base model.";

async function timed<Result>(work: () => Promise<Result>): Promise<{ result: Result; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: Math.round((performance.now() - start) / 100) / 10 };
}

/** One engine at a time, so that they compete for neither cores nor memory. */
async function answersOf(
  answerer: Answerer,
  adapters: FileRef[],
  questions: Question[],
): Promise<{ result: string[]; seconds: number }[]> {
  const answers = [];
  try {
    // PyTorch loads its model at the first question, which is not to be timed.
    await answerer.answer(null, questions.slice(0, 1), async () => {});
    for (const adapter of adapters)
      answers.push(await timed(() => answerer.answer(adapter, questions, async () => {})));
    return answers;
  } finally {
    await answerer.close();
  }
}

const agreeing = (one: string[], other: string[]): number =>
  one.filter((answer, index) => answer === other[index]).length;

export async function benchmarkOnnxAgreement(folder?: string): Promise<boolean> {
  if (!folder) throw new InputError(USAGE);
  const names = (await readdir(folder, { withFileTypes: true })).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
  if (names.length < 2) throw new InputError(USAGE);
  const lines = (await readFile(join(folder, "questions.jsonl"), "utf8")).trim().split("\n");
  const questions: Question[] = lines.map((line) => JSON.parse(line));
  const config = JSON.parse(await readFile(join(folder, names[0], "adapter_config.json"), "utf8"));
  const baseModel: string = config.base_model_name_or_path;

  const context = new MemoryContext();
  const adapters = await Promise.all(names.map((name) => storeAdapter(context, join(folder, name))));
  const exported = await timed(() => exportOnnx({ baseModel }, context));
  const onnx = await answersOf(await openOnnx({ baseModel, ...exported.result }, context), adapters, questions);
  const torch = await answersOf(await openTorch(baseModel, context), adapters, questions);

  const rows = names.map((adapter, index) => ({
    adapter,
    questions: questions.length,
    agreeing: agreeing(onnx[index].result, torch[index].result),
    // Agreement says little about adapters that answer alike.
    "same as the next adapter": agreeing(onnx[index].result, onnx[(index + 1) % names.length].result),
    "ONNX, s": onnx[index].seconds,
    "PyTorch, s": torch[index].seconds,
  }));
  console.table(rows);
  console.log(`${baseModel} was exported in ${exported.seconds} s. The target is ${TARGET * 100}% for each adapter.`);
  return rows.every((row) => row.agreeing >= TARGET * questions.length);
}
