/** Lays out what a command is given, as the StudentSim authors' code expects to find it. */
import { createWriteStream } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Inputs } from "../../../core/commands/declaration.ts";
import type { CommandInput, GivenAdapter } from "../../../core/commands/messages.ts";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import { slotOf, TEST_FOLDERS } from "../../../formats/authors/layout.ts";
import { folderEntries } from "../../../formats/authors/write-folder.ts";
import { SWIFT_FILE } from "../../../formats/peft/find-adapters.ts";
import { swiftArgumentsOf } from "../../../formats/peft/swift-arguments.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, streamJsonLines } from "../json-lines.ts";
import { fetchAdapter } from "../language-model/adapter-folder.ts";
import type { Workspace } from "./workspace.ts";

type AnyRecord = LearnerRecord<unknown>;

/** Null for the roster. */
function recordsIn(path: string): Inputs["records"][number] | null {
  const slot = slotOf(path);
  if (!slot) return null;
  if (slot.student === null) return "pool";
  return Object.values(TEST_FOLDERS).includes(slot.part) ? "test" : "train";
}

async function writeRecords(input: CommandInput, root: string, context: JobContext): Promise<void> {
  const { declaration, domain, isSynthetic, pool, students } = input;
  const read = async (file: FileRef | null): Promise<AnyRecord[]> => (file ? readJsonLines(context, file) : []);
  const entries = folderEntries({
    domain,
    isSynthetic,
    async *pool() {
      if (pool) yield* streamJsonLines<AnyRecord>(context, pool);
    },
    students: students.map(({ pseudonym, train, test }) => ({
      pseudonym,
      train: () => read(train),
      test: () => read(test),
    })),
  });
  for (const { path, text } of entries) {
    const records = recordsIn(path);
    if (records && !declaration.inputs.records.includes(records)) continue;
    await mkdir(dirname(join(root, path)), { recursive: true });
    await pipeline(text(), createWriteStream(join(root, path)));
  }
}

async function writeAdapter({ weights, versions }: GivenAdapter, folder: string, context: JobContext): Promise<void> {
  await mkdir(folder, { recursive: true });
  await fetchAdapter(context, weights, folder);
  const swift = swiftArgumentsOf(versions);
  if (swift) await writeFile(join(folder, SWIFT_FILE), JSON.stringify(swift));
}

/** The roster, the records that the declaration asks for, and the adapters. */
export async function prepareInputs(
  input: CommandInput,
  { root, adapters }: Workspace,
  context: JobContext,
): Promise<void> {
  await writeRecords(input, root, context);
  const pseudonyms = new Map(input.students.map(({ id, pseudonym }) => [id, pseudonym]));
  for (const adapter of input.adapters) {
    const pseudonym = pseudonyms.get(adapter.studentId ?? "");
    // The authors' `eval` sees an adapter only in a folder that is named as a checkpoint.
    await writeAdapter(adapter, pseudonym ? join(adapters, pseudonym, "checkpoint-0") : adapters, context);
  }
}
