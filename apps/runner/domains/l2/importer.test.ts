import fc from "fast-check";
import { expect, it } from "vitest";
import type { EssayRecord } from "../../../../core/domains/l2/problem.ts";
import { textsOf } from "../../../../core/domains/l2/prompts.ts";
import type { ImportOptions } from "../../../../core/jobs/import.ts";
import type { Essay } from "../../../../formats/l2/essay.ts";
import { asJsonLines, asM2, sourceFiles, syntheticEssays } from "../../../../test/support/essays.ts";
import { MemoryContext } from "../../../../test/support/memory-context.ts";
import { writeDataset } from "../../datasets/write-dataset.ts";
import { readJsonLines } from "../../json-lines.ts";
import { essayImporter } from "./importer.ts";
import { splitInParts } from "./learners.ts";

interface Imported {
  notes: string;
  contentHash: string;
  pool: EssayRecord[];
  students: { name: string; train: EssayRecord[]; test: EssayRecord[] }[];
}

/** Fails if the dataset leaks. */
async function importEssays(contents: Record<string, string>, chosen: Partial<ImportOptions> = {}): Promise<Imported> {
  const [context, options] = [new MemoryContext(), { seed: 1, ...chosen }];
  const draft = await essayImporter.draft(sourceFiles(contents), options, context);
  const { report, contentHash, pool, students } = await writeDataset(draft, { domain: "l2", options }, context);
  expect(report.leakage).toEqual([]);
  const load = ({ file }: typeof pool): Promise<EssayRecord[]> => readJsonLines(context, file);
  const loaded = students.map(async ({ name, train, test }) => ({
    name,
    train: await load(train),
    test: await load(test),
  }));
  return { notes: report.notes.join(" "), contentHash, pool: await load(pool), students: await Promise.all(loaded) };
}

const dated = syntheticEssays({ students: 3, essays: 10, sentences: 2 });
const chats = Object.fromEntries(syntheticEssays().map((essay) => [`${essay.student}.m2`, asM2(essay)]));
const days = (records: EssayRecord[]): number[] =>
  records.flatMap(({ kind, time = 0 }) => (kind === "single" ? [new Date(time).getUTCDate()] : []));

it("tests on the latest whole essays, whatever their order in the file", async () => {
  const { students, pool, notes } = await importEssays(
    { "a.jsonl": asJsonLines(dated.toReversed()) },
    { studentCount: 2 },
  );
  expect(students.map(({ train, test }) => [days(train), days(test)])).toEqual(
    Array(2).fill([
      [1, 2, 3, 4, 5, 6, 7],
      [8, 9, 10],
    ]),
  );
  expect(textsOf(pool)).toHaveLength(7 + 7 + 10);
  expect(notes).toBe("");
});

it("takes the students and sizes asked for, with a guided record for each error and mode", async () => {
  const options = { studentNames: ["synthetic3"], trainRecords: 2, testRecords: 1 };
  const [{ train, test }] = (await importEssays({ "a.jsonl": asJsonLines(dated) }, options)).students;
  expect([days(train), days(test)]).toEqual([[8, 9], [10]]);
  const error = { before: "We entered ", wrong: "into", type: "preposition" };
  const shared = {
    problem: { topic: "Synthetic topic 10", error },
    wrongAnswer: textsOf(test)[0],
    correction: "delete",
    statesAnswer: false,
  };
  expect(test).toMatchObject([{ kind: "single" }, { ...shared, mode: "point" }, { ...shared, mode: "rule" }]);
});

it("cuts a learner's only text into parts, in order, and says so", async () => {
  const { students, notes, contentHash } = await importEssays(chats);
  const { train, test } = students.find(({ name }) => name === "synthetic1") ?? expect.unreachable();
  const pages = textsOf([...train, ...test])
    .join(" ")
    .match(/\d+/g);
  expect(pages?.map(Number)).toEqual(Array.from({ length: 24 }, (_, index) => index + 1));
  expect([textsOf(train).length, textsOf(test).length]).toEqual([4, 2]);
  expect(notes).toContain("For 4 of 4 students there is only one text or chat");
  expect((await importEssays(Object.fromEntries(Object.entries(chats).toReversed()))).contentHash).toBe(contentHash);
});

it("keeps what learners copied from each other out of training", async () => {
  const [original] = syntheticEssays({ students: 1 });
  const copy = { ...original, sentences: [...original.sentences, ...syntheticEssays({ seed: 2 })[1].sentences] };
  const { students, pool } = await importEssays({ "a.m2": asM2(original), "b.m2": asM2(copy) });
  const tested = students.flatMap(({ test }) => textsOf(test));
  expect(tested).toHaveLength(4);
  expect(textsOf(pool).filter((text) => tested.includes(text))).toEqual([]);
});

it.each([
  [{ "dev.m2": chats["synthetic1.m2"] }, {}, "All the text counts as one learner's, dev"],
  [chats, { studentNames: ["ann"] }, 'No learner is named "ann". The most text is by synthetic'],
  [chats, { studentNames: ["synthetic1"], testRecords: 6 }, "has too little text. A student needs 7 texts"],
  [chats, { studentCount: 5 }, "Only 4 of the learners"],
])("refuses a split that the texts cannot give (%#)", async (files, options, message) => {
  await expect(importEssays(files, options)).rejects.toThrow(message);
});

it("loses no text and no edit in cutting", () => {
  const texts = fc.string({ unit: fc.constantFrom("one two three ", "four. ", "five\n"), maxLength: 120, size: "max" });
  const property = fc.property(texts, fc.array(fc.tuple(fc.nat(), fc.nat(30))), (text, spans) => {
    const edits = spans
      .map(([at, length]) => ({ start: at % (text.length + 1), length }))
      .map(({ start, length }) => ({ start, end: Math.min(text.length, start + length), correction: "x", type: null }))
      .sort((one, other) => one.start - other.start);
    const essay = { learner: "ann", text, edits, topic: null, level: null, time: null };
    const errorsOf = (part: Essay): string[] => part.edits.map(({ start, end }) => part.text.slice(start, end));
    const parts = splitInParts(essay);
    expect(parts.map((part) => part.text).join("")).toBe(text);
    expect(parts.flatMap(errorsOf)).toEqual(errorsOf(essay));
    if (parts.length > 1)
      for (const part of parts) expect(part.text.trim().split(/\s+/).length).toBeGreaterThanOrEqual(30);
  });
  fc.assert(property, { seed: 1 });
});
