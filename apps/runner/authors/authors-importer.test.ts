import { buffer } from "node:stream/consumers";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import type { ChessRecord } from "../../../core/domains/chess/problem.ts";
import { type ImportResult, importOptionsSchema } from "../../../core/jobs/import.ts";
import { DOMAINS, type Domain, type LearnerRecord } from "../../../core/records.ts";
import { authorsDomainsIn } from "../../../formats/authors/detect.ts";
import { folderEntries } from "../../../formats/authors/write-folder.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import { type ArchiveEntry, writeTarGz, writeZip } from "../../../formats/write-archive.ts";
import { syntheticPgn } from "../../../seeds/demo-cohort.ts";
import { chat, fileOf, inventFolder, jsonLines, textsOf, zipOf } from "../../../test/support/authors-files.ts";
import { MemoryContext } from "../../../test/support/memory-context.ts";
import { importDataset } from "../datasets/import-job.ts";
import { readJsonLines, streamJsonLines } from "../json-lines.ts";
import { authorsImporter } from "./authors-importer.ts";

const context = new MemoryContext();
const zipped = (files: Record<string, string>): SourceFile => fileOf("data.zip", zipOf(files));
const recordsOf = <Record = LearnerRecord<unknown>>({ file }: ImportResult["pool"]): Promise<Record[]> =>
  readJsonLines(context, file);
const namesIn = ({ students }: ImportResult): string[] => students.map(({ name }) => name);

async function importFiles(
  domain: Domain,
  sources: SourceFile[],
  options = {},
  kind: "authors" | "files" = "authors",
): Promise<ImportResult> {
  const files = await Promise.all(sources.map(async ({ name, open }) => ({ name, file: await context.write(open()) })));
  return importDataset({ domain, source: { kind, files }, options: importOptionsSchema.parse(options) }, context);
}

function exported(domain: Domain, { pool, students }: ImportResult, isSynthetic = false): ArchiveEntry[] {
  return folderEntries({
    domain,
    isSynthetic,
    pool: () => streamJsonLines(context, pool.file),
    students: students.map(({ train, test }, index) => ({
      pseudonym: `S${students.length - index}`,
      train: () => recordsOf(train),
      test: () => recordsOf(test),
    })),
  });
}

const essays = Array.from({ length: 160 }, (_, index) => ({
  student: `learner ${index % 8}`,
  text: `She don't like the number ${index}.`,
  edits: [{ start: 4, end: 9, wrong: "don't", correction: "doesn't" }],
}));
const answers = Array.from({ length: 1200 }, (_, index) => {
  const question = Math.floor(index / 30);
  return `s${index % 30},q${question},Halve ${2 * question}.,${question + ((index % 7) % 4)},${question}\n`;
});
const OWN_FILES: Record<Domain, SourceFile> = {
  chess: fileOf("games.pgn", syntheticPgn({ seed: 1, students: 2, gamesPerStudent: 8, poolGames: 12 })),
  l2: fileOf("essays.jsonl", jsonLines(essays)),
  math: fileOf("answers.csv", `student,item,question,answer,key\n${answers.join("")}`),
};

describe("a data folder", () => {
  const everything = textsOf(Object.assign({}, ...DOMAINS.map((domain) => inventFolder(domain))));
  const chess = textsOf(inventFolder("chess", { students: 3 }));

  it("is told by its layout and its first rows", async () => {
    expect(await authorsDomainsIn(zipped(everything))).toEqual(DOMAINS);
    expect(await authorsDomainsIn(fileOf("a.jsonl", everything["data/l2/test_mt/p00.jsonl"]))).toEqual(["l2"]);
    const damaged = `{"messages":\n${jsonLines([chat(["Well?", "A"])])}${everything["data/math/test_st/p00.jsonl"]}`;
    expect(await authorsDomainsIn(fileOf("a.jsonl", damaged))).toEqual(["math"]);
    expect(await authorsDomainsIn(fileOf("games.jsonl", '{"moves":"e4 e5"}\n'))).toEqual([]);
    expect(await authorsDomainsIn(zipped({ "games.pgn": "1. e4 *" }))).toEqual([]);
  });

  it.each(DOMAINS)("keeps the splits of %s, among the other domains' folders", async (domain) => {
    const { report, pool, students } = await importFiles(domain, [zipped(everything)]);
    expect(report).toMatchObject({
      read: 80,
      students: 2,
      skipped: [],
      trainRecords: 8,
      testRecords: 6,
      leakage: [],
      isSynthetic: false,
    });
    expect(pool).toMatchObject({ singleTurn: 32, guided: 8 });
    expect(students[1]).toMatchObject({
      name: "p01",
      train: { singleTurn: 8, guided: 2 },
      test: { singleTurn: 6, guided: 4 },
    });
  });

  it("has one hash whatever the order of its files, and a game for each position", async () => {
    const result = await importFiles("chess", [zipped(chess)]);
    const reversed = await importFiles("chess", [zipped(Object.fromEntries(Object.entries(chess).reverse()))]);
    expect(reversed.contentHash).toBe(result.contentHash);
    const splits = [result.pool, ...result.students.flatMap(({ train, test }) => [train, test])];
    const records = (await Promise.all(splits.map(recordsOf<ChessRecord>))).flat();
    expect(new Set(records.map(({ problem }) => problem.game)).size).toBe(100);
    expect(result.students[0].rating).toBe(1400);
  });

  it("joins the earlier revision's guided training records, and passes over the builders' ingredients", async () => {
    const math = textsOf(inventFolder("math", { students: 1 }));
    const guided = textsOf(inventFolder("math"))["data/math/test_mt/p01.jsonl"];
    const others = {
      "data/math/stage2_mt/p00.jsonl": guided,
      "data/math/stage1_st.jsonl": guided,
      "data/math/wrong_attempts.jsonl": "{",
    };
    const { report, pool, students } = await importFiles("math", [zipped({ ...math, ...others })]);
    expect([pool.guided, students[0].train.guided]).toEqual([8, 6]);
    expect(report.notes.join()).toContain("stage1_st");
  });

  it("takes its students from a roster, and one beside the folder before one inside it", async () => {
    const folder = zipped({ ...chess, "data/chess/roster.json": '["p02","p00"]', "data/math/roster.json": '["x"]' });
    expect(namesIn(await importFiles("chess", [folder]))).toEqual(["p02", "p00"]);
    expect(namesIn(await importFiles("chess", [folder], { studentCount: 1 }))).toEqual(["p02"]);
    expect(namesIn(await importFiles("chess", [folder, fileOf("mine.json", '["p01"]')]))).toEqual(["p01"]);
  });

  it.each([
    ['["p00", 7]', 'mine.json: "7" has no records in test_st or test_mt'],
    ['["p00", "p00"]', 'mine.json lists "p00" twice'],
    ['{"students": []}', "mine.json: a roster is a list"],
  ])("refuses the roster %s", async (roster, message) => {
    await expect(importFiles("chess", [zipped(chess), fileOf("mine.json", roster)])).rejects.toThrow(message);
  });

  it("counts rows that make no record, and refuses a line that is not JSON", async () => {
    const path = "data/chess/test_st/p01.jsonl";
    const { report } = await importFiles("chess", [
      zipped({ ...chess, [path]: `${chess[path]}\n${jsonLines([chat(["Well?", "e2e4"])])}` }),
    ]);
    expect(report.skipped).toEqual([
      { reason: "no position", count: 1, example: expect.stringContaining(`data.zip/${path}, line 8: `) },
    ]);
    await expect(importFiles("chess", [zipped({ ...chess, [path]: chess[path].slice(0, -9) })])).rejects.toThrow(
      `${path}, line 6: not valid JSON`,
    );
  });

  it("is needed for a dataset, although a lone file can be surveyed", async () => {
    const lone = fileOf("p00.jsonl", chess["data/chess/players/p00.jsonl"]);
    expect(await authorsImporter("chess").survey([lone], { seed: 1 })).toMatchObject({ read: 10, students: 1 });
    await expect(importFiles("chess", [lone])).rejects.toThrow("No student has test records");
    await expect(importFiles("chess", [zipped(chess), zipped(chess)])).rejects.toThrow("fill the same place");
  });
});

describe("an export", () => {
  const unzipped = async (entries: ArchiveEntry[]): Promise<Record<string, string>> =>
    Object.fromEntries(
      Object.entries(unzipSync(await buffer(writeZip(entries)))).map(([path, bytes]) => [path, strFromU8(bytes)]),
    );
  const rowsIn = (text: string): Record<string, unknown>[] =>
    text
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));

  it.each(DOMAINS)("of the authors' %s files has their messages, and imports to the same hash", async (domain) => {
    const folder = inventFolder(domain);
    const original = await importFiles(domain, [zipped(textsOf(folder))]);
    const files = await unzipped(exported(domain, original));
    for (const part of ["test_st", "test_mt"]) {
      expect(rowsIn(files[`data/${domain}/${part}/S2.jsonl`])).toMatchObject(
        folder[`data/${domain}/${part}/p00.jsonl`],
      );
    }
    expect((await importFiles(domain, [zipped(files)])).contentHash).toBe(original.contentHash);
  });

  describe.each(DOMAINS)("of our own %s records", async (domain) => {
    const original = await importFiles(domain, [OWN_FILES[domain]], { studentCount: 2 }, "files");

    it("imports to the same hash from a tar file, still labelled as synthetic", async () => {
      const archive = fileOf("export.tar.gz", await buffer(writeTarGz(exported(domain, original, true))));
      expect(await authorsDomainsIn(archive)).toEqual([domain]);
      const again = await importFiles(domain, [archive]);
      expect(original.students[0].test.guided).toBeGreaterThan(0);
      expect(again.contentHash).toBe(original.contentHash);
      expect(again.report.isSynthetic).toBe(true);
    });

    it("can be read from its messages alone once they are edited", async () => {
      const files = await unzipped(exported(domain, original));
      const edited = Object.entries(files).map(([path, text]) => [
        path,
        text.replaceAll('[{"role":"user","content":"', "$&Edited. "),
      ]);
      const again = await importFiles(domain, [zipped(Object.fromEntries(edited))], { allowLeakage: true });
      expect(again.report.skipped).toEqual([]);
      expect(again.report.notes.join()).toContain(`alone: ${again.report.read}.`);
      expect((await recordsOf(again.students[0].test))[0].prompt).toMatch(/^Edited\. /);
    });
  });
});
