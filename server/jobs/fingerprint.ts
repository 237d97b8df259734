/** When two jobs are bound to give the same result. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import type { EvaluateInput } from "../../core/jobs/evaluation.ts";
import { fileRefSchema } from "../../core/jobs/protocol.ts";
import type { TrainPooledInput } from "../../core/jobs/training.ts";
import { isModelRecipe } from "../../core/language-models/recipe.ts";
import { INSTALLATION, MANIFEST } from "../../runtime/installation.ts";
import type { Job } from "./job.ts";

const RUNNER_CODE = join(INSTALLATION, "dist/apps/runner");
const REPEATABLE_SIMULATORS = ["compact", "baseline", "prior"];

let codeHash: string | undefined;

/** The code itself and not its version number, which stays the same from one commit to the next. */
function hashCode(): string {
  const hash = createHash("sha256").update(JSON.stringify(MANIFEST.dependencies));
  const names = readdirSync(RUNNER_CODE, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
  for (const name of names.sort()) hash.update(readFileSync(join(RUNNER_CODE, name)));
  return hash.digest("hex");
}

/** A language model, an endpoint, a command and a grammar checker can all change while the input stays the same. */
function isRepeatable({ kind }: Job, input: object): boolean {
  if (kind === "EVALUATE") {
    const { domain, simulator } = input as EvaluateInput;
    return REPEATABLE_SIMULATORS.includes(simulator.kind) && !DOMAIN_RULES[domain].textsToCheck;
  }
  const trains = kind === "TRAIN_POOLED" || kind === "TRAIN_NAIVE" || kind === "TRAIN_STUDENTS";
  return trains && !isModelRecipe((input as TrainPooledInput).recipe);
}

/** A file counts by its content, and the order of keys does not count. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if ("sha256" in value && fileRefSchema.safeParse(value).success) return value.sha256;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** Null for a job whose result does not follow from its input. No two datasets share a fingerprint. */
export function fingerprintOf(job: Job, input: object): string | null {
  if (!isRepeatable(job, input)) return null;
  codeHash ??= hashCode();
  return createHash("sha256")
    .update(JSON.stringify([codeHash, job.datasetId, job.kind, input], canonical))
    .digest("hex");
}
