/** Makes a dataset of a data folder in the authors' layout, with the splits that it has. */
import { listed } from "../../../core/collections.ts";
import type { ChessProblem } from "../../../core/domains/chess/problem.ts";
import { copiesOf } from "../../../core/erasure/roster.ts";
import { InputError, quote } from "../../../core/input-error.ts";
import type { DraftOptions, ImportOptions } from "../../../core/jobs/import.ts";
import type { Domain, LearnerRecord } from "../../../core/records.ts";
import { type DataFolder, readDataFolder, type StudentFolder, sizeOf } from "../../../formats/authors/data-folder.ts";
import type { RecordFile } from "../../../formats/authors/record-file.ts";
import type { DatasetDraft } from "../datasets/draft.ts";
import type { Importer } from "../domains/domain-work.ts";

type Chosen = StudentFolder & { name: string };

/** The paper's folders have about this many files. An archive does not say how many it has until its end. */
const USUAL_FILES = 90;
const MAX_NAME_CHARACTERS = 200;

export function authorsImporter(domain: Domain): Importer<unknown> {
  return {
    survey: async (files) => (await readDataFolder(domain, files, { keep: false })).reading,

    async draft(files, options, context) {
      let filesRead = 0;
      const afterFile = (): Promise<void> =>
        context.progress(1 - Math.exp(-++filesRead / USUAL_FILES), "Reading the chat records");
      return assemble(domain, await readDataFolder(domain, files, { keep: true, afterFile }), options);
    },
  };
}

function assemble(domain: Domain, folder: DataFolder, options: DraftOptions): DatasetDraft<unknown> {
  const erased = takeErased(folder, options);
  const students = choose(folder, options);
  let size = 0;
  const split = (files: RecordFile[]): Iterable<LearnerRecord<unknown>> => {
    size += sizeOf(files);
    return recordsIn(domain, files, size - sizeOf(files));
  };
  const pool = without(split(folder.pool), copiesOf(erased.flatMap(({ train }) => [...recordsIn(domain, train, 0)])));
  const drafted = students.map(({ name, train, test }) => ({
    name,
    rating: domain === "chess" ? latestRating(train) : null,
    train: split(train),
    test: withOwnIds(split(test)),
  }));
  const fewest = (part: keyof StudentFolder): number =>
    Math.min(...students.map((student) => student[part].reduce((sum, { counts }) => sum + counts.single, 0)));
  const hasGuidance = students.some(({ test }) => test.some(({ counts }) => counts.guided > 0));
  const report = {
    ...folder.reading,
    trainRecords: fewest("train"),
    testRecords: fewest("test"),
    guidanceSources: hasGuidance ? ["the imported files"] : [],
    isSynthetic: countIn(folder, students, "synthetic") > 0,
    notes: notesOn(folder, students, options),
  };
  return { report, pool, students: drafted, size };
}

function takeErased({ students, roster }: DataFolder, { admits }: DraftOptions): StudentFolder[] {
  if (!admits) return [];
  if (roster) roster.students = roster.students.filter(admits);
  const erased = [...students].filter(([name]) => !admits(name));
  for (const [name] of erased) students.delete(name);
  return erased.map(([, student]) => student);
}

function* without<Item>(items: Iterable<Item>, isUnwanted: (item: Item) => boolean): Generator<Item> {
  for (const item of items) if (!isUnwanted(item)) yield item;
}

/** By name if names are given, else by the roster, else all who have test records. */
function choose({ students, roster }: DataFolder, { studentNames, studentCount }: ImportOptions): Chosen[] {
  const tested = new Map([...students].filter(([, { test }]) => sizeOf(test) > 0));
  if (tested.size === 0) {
    throw new InputError(
      "No student has test records. Give the whole data folder, with its test_st and test_mt, or a zip or tar of it",
    );
  }
  const names = [...new Set(studentNames ?? roster?.students ?? tested.keys())];
  if (studentCount && studentCount > names.length) {
    throw new InputError(`${studentCount} students were asked for, but there are only ${names.length}`);
  }
  return names.slice(0, studentCount).map((name) => {
    const student = tested.get(name);
    const source = !studentNames && roster ? `${roster.fileName}: ` : "";
    if (!student) throw new InputError(`${source}${quote(name)} has no records in test_st or test_mt`);
    if (name.length > MAX_NAME_CHARACTERS) throw new InputError(`${quote(name)} is too long for a student's id`);
    return { name, ...student };
  });
}

/** `before` is the number of records in the splits ahead of this one. */
function* recordsIn(domain: Domain, files: RecordFile[], before: number): Generator<LearnerRecord<unknown>> {
  const streams = files.map((file) => file.entries());
  const heads = streams.map((stream) => stream.next().value);
  for (let serial = before + 1; heads.some(Boolean); serial++) {
    // An export's files are woven back into their split's order. Other records come file after file.
    const positions = heads.map((head) => (head ? (head.position ?? -1) : Number.POSITIVE_INFINITY));
    const next = positions.indexOf(Math.min(...positions));
    const { record, position } = heads[next];
    heads[next] = streams[next].next().value;
    // Each position is a game of its own. The numbers are negative so as to miss those that an export carried.
    if (domain === "chess" && position === undefined) (record.problem as ChessProblem).game = -serial;
    yield record;
  }
}

/** Answers find their records by id, and a row that was copied within an export brings its id along. */
function* withOwnIds(records: Iterable<LearnerRecord<unknown>>): Generator<LearnerRecord<unknown>> {
  const uses = new Map<string, number>();
  for (const record of records) {
    const earlier = uses.get(record.id) ?? 0;
    uses.set(record.id, earlier + 1);
    yield earlier === 0 ? record : { ...record, id: `${record.id}#${earlier + 1}` };
  }
}

function latestRating(train: RecordFile[]): number | null {
  let rating: number | null = null;
  for (const { problem } of recordsIn("chess", train, 0)) rating = (problem as ChessProblem).rating ?? rating;
  return rating;
}

function countIn({ pool }: DataFolder, students: Chosen[], rows: keyof RecordFile["counts"]): number {
  const files = [...pool, ...students.flatMap(({ train, test }) => [...train, ...test])];
  return files.reduce((sum, { counts }) => sum + counts[rows], 0);
}

function notesOn(folder: DataFolder, students: Chosen[], options: ImportOptions): string[] {
  const edited = countIn(folder, students, "edited");
  const untrained = students.filter(({ train }) => sizeOf(train) === 0).length;
  const hasSizes = options.trainRecords ?? options.testRecords;
  return [
    `The pool, train and test splits are those of the imported folder.${hasSizes ? " The sizes asked for were not applied." : ""}`,
    sizeOf(folder.pool) === 0 && "The folder has no pooled records, so no simulator can be trained on it.",
    untrained > 0 && `${untrained} of ${students.length} students have no training records.`,
    folder.superseded.length > 0 && `Not read, as training used others made from them: ${listed(folder.superseded)}.`,
    edited > 0 && `Rows edited since they were exported, and read from their messages alone: ${edited}.`,
  ].filter((note) => note !== false);
}
