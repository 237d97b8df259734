/** What a command left in its output folder. Whatever its declaration promises must be there. */
import { createReadStream } from "node:fs";
import { studentFinder } from "../../../core/authors/student-finder.ts";
import { listed } from "../../../core/collections.ts";
import type { CommandInput, CommandResult, NamedStudent } from "../../../core/commands/messages.ts";
import { InputError } from "../../../core/input-error.ts";
import { JSON_LINES } from "../../../formats/authors/files-in.ts";
import { parseResults } from "../../../formats/authors/results.ts";
import { readJson } from "../../../formats/authors/whole-text.ts";
import { findAdapters, type Tree, treeOf } from "../../../formats/peft/find-adapters.ts";
import type { JobContext } from "../job-context.ts";
import { type CheckedAdapter, checkAdapters, shortfallOf, storeAdapters } from "./collect-adapters.ts";

const ROOT = "output";

async function adaptersIn(tree: Tree, input: CommandInput, failed: NamedStudent[]): Promise<CheckedAdapter[]> {
  const { declaration, students, recipe, adapters: given } = input;
  const stage = declaration.outputs.adapters;
  if (!stage) return [];
  const findStudent = studentFinder<NamedStudent>(students);
  const claims = findAdapters(tree)
    .map((folder) => ({ folder, student: stage === "pooled" ? null : findStudent(folder.owner, folder.name) }))
    // A student whose training failed may have left a checkpoint from part of the way.
    .filter(({ student }) => !student || !failed.includes(student));
  if (claims.length === 0) throw new InputError("The command left no adapter in its output folder.");
  const adapters = await checkAdapters(claims, recipe?.baseModel ?? given[0]?.baseModel ?? null);
  const [shortfall] = adapters.flatMap((adapter) => shortfallOf(adapter) ?? []);
  if (shortfall) throw new InputError(`${shortfall}, and there is no later checkpoint.`);
  return adapters;
}

/** Checked here, where a fault can be explained, and read again by the server. */
async function resultsIn(tree: Tree, path: string): Promise<unknown> {
  const file = tree.get(`${ROOT}/${path}`);
  if (!file) throw new InputError(`The command did not write ${path}.`);
  const json = await readJson({ name: path, extension: ".json", bytes: createReadStream(file) });
  parseResults(path, json);
  return json;
}

async function storeAnswers(tree: Tree, path: string, context: JobContext): Promise<CommandResult["answers"]> {
  const isAnswers = (name: string): boolean =>
    name === `${ROOT}/${path}` || (name.startsWith(`${ROOT}/${path}/`) && JSON_LINES.test(name));
  const answers: CommandResult["answers"] = [];
  for (const [name, file] of tree)
    if (isAnswers(name)) answers.push({ name, file: await context.write(createReadStream(file)) });
  if (answers.length === 0) throw new InputError(`The command wrote no answers to ${path}.`);
  return answers;
}

export async function collectOutputs(
  folder: string,
  input: CommandInput,
  { failed, records }: { failed: NamedStudent[]; records: Map<string | null, number> | null },
  context: JobContext,
): Promise<Omit<CommandResult, "gpuHours">> {
  const { outputs } = input.declaration;
  const tree = await treeOf(folder, ROOT);
  const adapters = await adaptersIn(tree, input, failed);
  const trained = new Set(adapters.map(({ student }) => student));
  const failedStudents = input.students.flatMap((student) =>
    outputs.adapters === "students" && !trained.has(student) ? student.pseudonym : [],
  );
  if (failedStudents.length > 0) context.log(`There is no adapter for ${listed(failedStudents)}. The others are kept.`);
  return {
    failedStudents,
    results: outputs.results ? await resultsIn(tree, outputs.results) : null,
    answers: outputs.answers ? await storeAnswers(tree, outputs.answers, context) : [],
    adapters: (await storeAdapters(adapters, context)).map((stored, index) => {
      const { steps = null, loss = null } = adapters[index].training ?? {};
      return { ...stored, steps, loss, records: records?.get(stored.studentId) ?? null };
    }),
  };
}
