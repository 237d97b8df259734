/** A config in the authors' format, and the records that it names: the sample that our own trainer would draw. */
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { CommandInput } from "../../../core/commands/messages.ts";
import type { ModelRecipe } from "../../../core/language-models/recipe.ts";
import { STUDENT_PLACEHOLDER, writeTrainingConfig } from "../../../formats/authors/write-config.ts";
import type { JobContext } from "../job-context.ts";
import { writeExamples } from "../language-model/example-file.ts";
import type { Workspace } from "./workspace.ts";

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

  await mkdir(workspace.samples);
  const records = new Map<string | null, number>();
  for (const [place, { id, name, file }] of runs.entries()) {
    if (!file) throw new Error(`The job was not given the records of ${name}.`);
    const { drawn } = await writeExamples({ domain, recipe, seed, stage, file, place }, pathOf(name), context);
    records.set(id, drawn.single + drawn.guided);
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
