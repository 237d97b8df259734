/** One domain's data folder, from archives or lone files, in one pass over each. */
import { basename } from "node:path/posix";
import { groupBy } from "../../core/collections.ts";
import { InputError } from "../../core/input-error.ts";
import type { Reading } from "../../core/jobs/import.ts";
import type { Domain } from "../../core/records.ts";
import type { SourceFile } from "../source-file.ts";
import { filesIn } from "./files-in.ts";
import {
  domainNamedIn,
  GUIDED_TRAIN_FOLDER,
  POOL_FILES,
  type Slot,
  slotOf,
  TEST_FOLDERS,
  TRAIN_FOLDERS,
} from "./layout.ts";
import { RecordFile } from "./record-file.ts";
import { type Roster, readRoster } from "./roster.ts";

const RECORDS_OR_ROSTER = /\.jsonl$|roster[^/]*\.json$/i;
const LOOSE = "loose";

export interface StudentFolder {
  train: RecordFile[];
  test: RecordFile[];
}

export interface DataFolder {
  reading: Reading;
  pool: RecordFile[];
  /** In the order of their names. */
  students: Map<string, StudentFolder>;
  roster: Roster | null;
  /** The parts that were passed over, because another holds what was trained on. */
  superseded: string[];
}

export interface FolderOptions {
  keep: boolean;
  afterFile?(): Promise<void>;
}

export async function readDataFolder(
  domain: Domain,
  sources: SourceFile[],
  options: FolderOptions,
): Promise<DataFolder> {
  const files: RecordFile[] = [];
  const rosters: Record<"beside" | "inside", Roster[]> = { beside: [], inside: [] };
  for (const source of sources) {
    for await (const file of filesIn(source, RECORDS_OR_ROSTER)) {
      const isLone = file.name === source.name;
      if (file.extension === ".json") {
        if (isLone) rosters.beside.push(await readRoster(file));
        else if ((domainNamedIn(file.name.slice(source.name.length)) ?? domain) === domain) {
          rosters.inside.push(await readRoster(file));
        }
        continue;
      }
      const slot = slotOf(file.name) ?? (isLone ? looseSlot(file.name) : null);
      const recordFile = slot && (await RecordFile.read(file, slot, domain, options.keep));
      if (recordFile) files.push(recordFile);
      await options.afterFile?.();
    }
  }
  const folder = arrange(files);
  if (folder.reading.read === 0) {
    const cause = folder.reading.skipped[0]?.example ?? "A data folder has test_st/<student>.jsonl and the like";
    throw new InputError(`No ${domain} records were found in ${sources.map(({ name }) => name).join(", ")}. ${cause}`);
  }
  return { ...folder, roster: onlyRoster(rosters.beside) ?? onlyRoster(rosters.inside) };
}

function looseSlot(name: string): Slot {
  return { root: "", part: LOOSE, student: basename(name).replace(/\.(jsonl|ndjson).*$/i, "") };
}

function onlyRoster([first, second]: Roster[]): Roster | null {
  if (second) {
    throw new InputError(`${first.fileName} and ${second.fileName} are both rosters. Give just one beside the folder`);
  }
  return first ?? null;
}

function arrange(files: RecordFile[]): Omit<DataFolder, "roster"> {
  for (const [first, second] of groupBy(files, ({ slot }) => `${slot.part}/${slot.student}`).values()) {
    if (second)
      throw new InputError(`${first.name} and ${second.name} fill the same place. Import one folder at a time`);
  }
  const byPart = groupBy(files, ({ slot }) => slot.part);
  const inParts = (...parts: string[]): RecordFile[] => parts.flatMap((part) => byPart.get(part) ?? []);
  const [poolFile, ...otherPools] = POOL_FILES.filter((part) => byPart.has(part));
  const [trainFolder, ...otherFolders] = TRAIN_FOLDERS.filter((part) => byPart.has(part));

  const pool = inParts(poolFile);
  const byStudent = (...parts: string[]): Map<string, RecordFile[]> =>
    groupBy(inParts(...parts), ({ slot }) => slot.student ?? "");
  const train = byStudent(trainFolder, GUIDED_TRAIN_FOLDER, LOOSE);
  const test = byStudent(TEST_FOLDERS.single, TEST_FOLDERS.guided);
  const names = [...new Set([...train.keys(), ...test.keys()])].sort(
    new Intl.Collator("en", { numeric: true }).compare,
  );
  const students = new Map(names.map((name) => [name, { train: train.get(name) ?? [], test: test.get(name) ?? [] }]));

  const used = [...pool, ...[...students.values()].flatMap((student) => [...student.train, ...student.test])];
  const skips = groupBy(
    used.flatMap((file) => [...file.skipped.values()]),
    ({ reason }) => reason,
  );
  const reading = {
    format: "authors' chat records",
    read: sizeOf(used),
    students: students.size,
    skipped: [...skips.values()].map((same) => ({
      ...same[0],
      count: same.reduce((sum, { count }) => sum + count, 0),
    })),
  };
  return { reading, pool, students, superseded: [...otherPools, ...otherFolders] };
}

export function sizeOf(files: RecordFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
