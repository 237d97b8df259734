/** A config in the authors' format, and the records that it names: the sample that our own trainer would draw. */
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import type { CommandInput } from "../../../core/commands/messages.ts";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import type { Example } from "../../../core/language-models/examples.ts";
import { type ModelRecipe, stageOf } from "../../../core/language-models/recipe.ts";
import { Random } from "../../../core/random.ts";
import { STUDENT_PLACEHOLDER, writeTrainingConfig } from "../../../formats/authors/write-config.ts";
import type { JobContext } from "../job-context.ts";
import { type Sample, writeExamples } from "../language-model/example-file.ts";
import type { Workspace } from "./workspace.ts";

/** Resolves to the number of records. */
async function writeSample(sample: Sample, path: string, context: JobContext): Promise<number> {
  const examples = `${path}.examples`;
  const { drawn } = await writeExamples(sample, examples, context);
  await pipeline(async function* () {
    for await (const line of createInterface(createReadStream(examples))) {
      const { messages, answer }: Example = JSON.parse(line);
      yield `${JSON.stringify({ messages: [...messages, { role: "assistant", content: answer }] })}\n`;
    }
  }, createWriteStream(path));
  await rm(examples);
  return drawn.single + drawn.guided;
}

/** Resolves to the number of records in each run, by the student's id, or under null for the pool. */
export async function prepareTraining(
  { declaration, parameters, domain, seed, pool, students }: CommandInput,
  recipe: ModelRecipe,
  workspace: Workspace,
  context: JobContext,
): Promise<Map<string | null, number>> {
  const isPool = declaration.inputs.config === "pooled";
  const stage = isPool ? "pooled" : "student";
  const runs = isPool
    ? [{ id: null, name: "pooled", file: pool }]
    : students.map(({ id, pseudonym, train }) => ({ id, name: pseudonym, file: train }));
  const pathOf = (name: string): string => join(workspace.samples, `${name}.jsonl`);
  const mix = { records: stageOf(recipe, stage).records, guidedShare: recipe.guidedShare };

  await mkdir(workspace.samples);
  const records = new Map<string | null, number>();
  for (const [index, { id, name, file }] of runs.entries()) {
    if (!file) throw new Error(`The job was not given the records of ${name}.`);
    const sample = { ...mix, rules: DOMAIN_RULES[domain], file, isPool, random: new Random(seed, `${stage} ${index}`) };
    records.set(id, await writeSample(sample, pathOf(name), context));
  }

  const config = writeTrainingConfig(recipe, {
    stage,
    seed,
    processes: workspace.processes,
    records: Math.min(...records.values()),
    modelType: parameters.modelType,
    dataPath: pathOf(isPool ? "pooled" : STUDENT_PLACEHOLDER),
    outputDir: isPool ? workspace.output : join(workspace.output, STUDENT_PLACEHOLDER),
    initialAdapter: isPool ? undefined : workspace.adapters,
  });
  await writeFile(workspace.config, config);
  context.log(`The config:\n${config}`);
  return records;
}
