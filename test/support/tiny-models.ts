/** Tiny random language models with adapters, and the answers that transformers and PEFT give with them. */
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Question } from "../../core/language-models/question.ts";

export const FAMILIES = ["llama", "qwen3"] as const;
type Reference = Record<(typeof FAMILIES)[number], { answers: Record<string, string[]>; tokens: number[][] }>;

/** Writes `folder`/FAMILY and `folder`/FAMILY-ADAPTER. `tokens` are those of `texts`. */
export async function writeTinyModels(
  python: string,
  folder: string,
  questions: Question[],
  texts: string[],
): Promise<Reference> {
  writeFileSync(join(folder, "questions.json"), JSON.stringify(questions));
  writeFileSync(join(folder, "texts.json"), JSON.stringify(texts));
  await promisify(execFile)(python, ["test/support/tiny_models.py", folder]);
  return JSON.parse(readFileSync(join(folder, "reference.json"), "utf8"));
}

/** Writes `folder`/text and `folder`/vision, with a tokenizer that is made for `texts`. */
export async function writeTinyTutors(python: string, folder: string, texts: string[]): Promise<void> {
  writeFileSync(join(folder, "texts.json"), JSON.stringify(texts));
  await promisify(execFile)(python, ["test/support/tiny_tutors.py", folder]);
}
