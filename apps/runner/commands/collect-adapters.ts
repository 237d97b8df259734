/** From folders that other code wrote to stored adapters. All are checked before the first is stored. */
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { FoundAdapter, NamedStudent } from "../../../core/commands/messages.ts";
import { InputError } from "../../../core/input-error.ts";
import { type AdapterFolder, CONFIG_FILE, WEIGHTS_FILE } from "../../../formats/peft/find-adapters.ts";
import { type PeftAdapter, readAdapter } from "../../../formats/peft/read-adapter.ts";
import type { JobContext } from "../job-context.ts";
import { storeAdapter } from "../language-model/adapter-folder.ts";
import { withFolder } from "../language-model/scratch.ts";

interface Claim {
  folder: AdapterFolder;
  /** Null for the pooled adapter. */
  student: NamedStudent | null;
}
export type CheckedAdapter = Claim & PeftAdapter;

export async function checkAdapters(claims: Claim[], statedModel: string | null): Promise<CheckedAdapter[]> {
  const checked = new Map<NamedStudent | null, CheckedAdapter>();
  for (const { folder, student } of claims) {
    const rival = checked.get(student);
    const whose = student ? `${student.pseudonym}'s` : "the pooled";
    if (rival) throw new InputError(`${rival.folder.name} and ${folder.name} are both ${whose} adapter`);
    const adapter = { folder, student, ...(await readAdapter(folder, statedModel)) };
    const [first = adapter] = checked.values();
    if (first.baseModel !== adapter.baseModel) {
      throw new InputError(
        `${first.folder.name} is for ${first.baseModel}, but ${folder.name} is for ${adapter.baseModel}`,
      );
    }
    checked.set(student, adapter);
  }
  return [...checked.values()];
}

/** Only the config and the weights are kept: a checkpoint also holds pickles, and paths of the machine that made it. */
export async function storeAdapters(adapters: CheckedAdapter[], context: JobContext): Promise<FoundAdapter[]> {
  const stored: FoundAdapter[] = [];
  for (const { folder, student, config, weightsPath, baseModel, versions, parameters } of adapters) {
    await context.progress(stored.length / adapters.length, "Storing the adapters");
    const weights = await withFolder(async (clean) => {
      await writeFile(join(clean, CONFIG_FILE), JSON.stringify(config, null, 2));
      await rename(weightsPath, join(clean, WEIGHTS_FILE));
      return storeAdapter(context, clean);
    });
    context.log(`${student?.pseudonym ?? "pooled"}: took ${folder.name}.`);
    stored.push({ studentId: student?.id ?? null, weights, baseModel, versions, parameters });
  }
  return stored;
}

/** Null if it has trained to the end, or if nothing says. */
export function shortfallOf({ folder, training }: CheckedAdapter): string | null {
  if (!training || training.steps >= training.plannedSteps) return null;
  return `${folder.name} was saved at step ${training.steps} of ${training.plannedSteps}`;
}
