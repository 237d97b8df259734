import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { InputError } from "../../core/input-error.ts";
import { MAX_LINE_CHARACTERS, MAX_WORKBOOK_BYTES } from "../limits.ts";
import { readTable } from "./read-table.ts";
import type { Row } from "./row.ts";
import { writeCsv } from "./write-csv.ts";

const COLUMNS = { student_name: { aliases: ["user"], required: true }, score: { required: true }, note: {} };
const CSV = 'student_name,score\nJörg,1.5\n"Ann, B",2\n';
const JSON_LINES = '{"student_name":"Jörg","score":1.5,"log":[]}\n\n{"score":"2","user":"Ann, B","note":null}';

async function read(name: string, content: string | Uint8Array): Promise<Row<keyof typeof COLUMNS>[]> {
  const rows: Row<keyof typeof COLUMNS>[] = [];
  for await (const row of readTable(name, Readable.from(Buffer.from(content)), COLUMNS)) rows.push(row);
  return rows;
}

async function scoresIn(name: string, content: string | Uint8Array): Promise<[string, number | null][]> {
  return (await read(name, content)).map((row) => [row.required("student_name"), row.number("score")]);
}

/** Sheets by title, each with its rows by number. */
function workbook(sheets: Record<string, Record<number, (string | number)[]>>): Uint8Array {
  const cell = (value: string | number, at: string): string =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const titles = Object.keys(sheets);
  const listed = titles.map((title) => `<sheet name="${title}" r:id="${title}"/>`);
  const linked = titles.map(
    (title) => `<Relationship Id="${title}" Type="${office}/worksheet" Target="${title}.xml"/>`,
  );
  const files: Record<string, Uint8Array> = {
    "xl/workbook.xml": Buffer.from(`<workbook xmlns:r="${office}"><sheets>${listed.join("")}</sheets></workbook>`),
    "xl/_rels/workbook.xml.rels": Buffer.from(`<Relationships>${linked.join("")}</Relationships>`),
  };
  for (const title of titles) {
    const rows = Object.entries(sheets[title]).map(
      ([number, cells]) =>
        `<row r="${number}">${cells.map((value, index) => cell(value, "ABC"[index] + number)).join("")}</row>`,
    );
    files[`xl/${title}.xml`] = Buffer.from(`<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`);
  }
  return zipSync(files);
}

const WORKBOOK = workbook({
  Cover: { 1: ["Scores"] },
  Data: { 1: ["Term 1"], 3: ["User", "Score"], 4: ["Jörg", 1.5], 6: ["Ann, B", 2] },
});

describe("reading tables", () => {
  it.each<[string, string | Uint8Array]>([
    ["plain.csv", CSV],
    ["tabs.tsv", "student_name\tscore\nJörg\t1.5\nAnn, B\t2"],
    ["german.csv", "\uFEFFsep=;\r\nStudent Name; SCORE \r\nJörg;1,500\r\n;\r\nAnn, B;2\r\n"],
    ["titled.csv", "Scores, by user\r\ruser|score\rJörg|1.5\r\rAnn, B|2"],
    ["spaced.csv", 'user, score\nJörg, 1.5\n "Ann, B", 2'],
    ["open-quote.tsv", 'note\tuser\tscore\n"x+3\tJörg\t1.5\n5"\tAnn, B\t2'],
    ["two-lines.tsv", 'note\tuser\tscore\n"one\n"\tJörg\t1.5\n"a\tb"\tAnn, B\t2'],
    ["bare-quotes.tsv", 'note\tuser\tscore\n"Why" not\tJörg\t1.5\n\tAnn, B\t2'],
    ["joined.csv", 'user,score\nJörg,1.5,,\nuser,score\n"Ann, B",2\n'],
    ["unicode.txt", Buffer.from(`\uFEFF${CSV}`, "utf16le")],
    ["packed.CSV.gz", gzipSync(CSV)],
    ["packed.zip", zipSync({ "read me.txt": Buffer.from("Hello"), "a/scores.csv": Buffer.from(CSV) })],
    ["lines.jsonl", JSON_LINES],
    ["lines.jsonl.gz", gzipSync(JSON_LINES)],
    ["book.xlsx", WORKBOOK],
  ])("reads %s", async (name, content) => {
    expect(await scoresIn(name, content)).toEqual([
      ["Jörg", 1.5],
      ["Ann, B", 2],
    ]);
  });

  it("numbers rows as a spreadsheet does", async () => {
    const rows = [
      ...(await read("a.csv", 'Title\n\nuser,score\n"A\nB",1\n\nC,2')),
      ...(await read("a.xlsx", WORKBOOK)),
    ];
    expect(rows.map(({ place }) => place)).toEqual([
      "a.csv, row 4",
      "a.csv, row 6",
      'a.xlsx, sheet "Data", row 4',
      'a.xlsx, sheet "Data", row 6',
    ]);
  });

  it("prefers a column's own name to an alias", async () => {
    expect(await scoresIn("a.csv", "user,studentName,score\n7,Ann,1")).toEqual([["Ann", 1]]);
  });

  it.each([
    ["one accent", 0],
    ["an accent after a long stretch of ASCII", 6000],
  ])("keeps to UTF-8 in English text with %s", async (_case, rowsBefore) => {
    const line = "the rest of the students and the teacher in the meeting,1\n";
    const rows = await read("a.csv", `user,score\n${line.repeat(20 + rowsBefore)}André,2`);
    expect(rows.at(-1)?.text("student_name")).toBe("André");
  });

  it("reads the quotation marks of a file that Excel saved in Windows-1252", async () => {
    const [row] = await read(
      "a.csv",
      Buffer.from("user,score,note\nJörg,1,\x93It\x92s the best of the moves\x94", "latin1"),
    );
    expect(row.text("note")).toBe("“It’s the best of the moves”");
  });

  it.each<[string, string | Uint8Array, string]>([
    [
      "a.csv",
      "Title\nname;score\nAnn;1",
      'a.csv, row 2: no column named student_name (or user). Found "name", "score"',
    ],
    ["a.csv", "user,score,score\nAnn,1,2", 'a.csv, row 1: two columns are named "score"'],
    ["a.csv", "user,Score,SCORE\nAnn,1,2", 'a.csv, row 1: two columns are named "Score"'],
    ["a.csv", "", "a.csv has no rows"],
    ["a.csv", "user,score\n", "a.csv has no rows"],
    ["a.csv", "user,score\nAnn,1,5", "a.csv, row 2: 3 cells under a header of 2"],
    ["a.csv", 'user,score\nAnn "A",1', "a.csv, row 2: a cell has a quote in it"],
    ["a.csv", "user,score\nAnn\0,1", "a.csv, row 2: student_name holds a NUL"],
    ["a.csv", 'user,score\nAnn,1\n"Bob,2\nCy,3', "a.csv, row 3: a quote is never closed"],
    ["a.csv", 'user,score\n"Ann,1\n"Bob",2\nCy,3', "a.csv, row 2: a quote is never closed"],
    ["a.csv", `user,score\n${"x".repeat(2 * MAX_LINE_CHARACTERS)}`, "a.csv, row 2: longer than the limit"],
    ["a.csv", "user,score\n ,1", "a.csv, row 2: student_name is empty"],
    ["a.csv", "user,score\nAnn,0x10", 'a.csv, row 2: score is "0x10", which is not a number'],
    ["a.csv", 'user,score\nAnn,"1,234"', 'score is "1,234", which is unclear. Write 1234 or 1.234'],
    ["a.csv", "user;score\nAnn;1.234", 'score is "1.234", which is unclear. Write 1234 or 1,234'],
    ["a.jsonl", `${JSON_LINES}\n{"user":`, "a.jsonl, line 4: not valid JSON"],
    ["a.jsonl", '{"user":{},"score":1}', "a.jsonl, line 1: student_name must be text or a number"],
    ["a.json", "[{}]", "a.json, line 1: not an object"],
    ["a.xlsx", CSV, "a.xlsx is damaged"],
    ["a.xlsx", zipSync({ "a.txt": Buffer.from(CSV) }), "a.xlsx is damaged"],
    ["a.xls", CSV, ".xls files are not read"],
    ["a.csv.gz", gzipSync(CSV).subarray(0, -12), "a.csv.gz is cut short"],
  ])("refuses bad file %#, naming the place and the cause", async (name, content, message) => {
    const error = await scoresIn(name, content).catch((error: unknown) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(String(error)).toContain(message);
  });

  it("refuses a workbook that unpacks past the limit, before unpacking it", async () => {
    const bytes = Buffer.from(WORKBOOK);
    // An entry of the zip's directory has its unpacked size 24 bytes in.
    bytes.writeUInt32LE(MAX_WORKBOOK_BYTES + 1, bytes.indexOf("PK\x01\x02") + 24);
    await expect(read("a.xlsx", bytes)).rejects.toThrow("a.xlsx is too large");
  });

  it("streams, lets the event loop turn, and closes its source when the caller stops", async () => {
    const source = Readable.from(
      (function* endless(): Generator<Buffer> {
        for (yield Buffer.from("user,score\n"); ; ) yield Buffer.from("Ann,1\n".repeat(10_000));
      })(),
    );
    let turned = false;
    let count = 0;
    for await (const _row of readTable("a.csv", source, COLUMNS)) {
      if (++count === 1)
        setImmediate(() => {
          turned = true;
        });
      if (count === 2000) break;
    }
    expect([turned, source.destroyed]).toEqual([true, true]);
  });
});

describe("writing CSV", () => {
  it("keeps a spreadsheet from running text, and leaves numbers alone", () => {
    expect(writeCsv([["=1+1", " @x", "-a", "'+b", "it's", -1, null]])).toBe(
      `\uFEFF"'=1+1","' @x","'-a","''+b","it's",-1,\r\n`,
    );
  });

  it("writes any text so that it is read back unchanged", async () => {
    const awkward = fc.string({ unit: fc.constantFrom(..."'\"=+-@,;|\t\r\n aé♞\uFEFF") });
    const notes = fc.array(fc.oneof(awkward, fc.string({ unit: "grapheme" })), { minLength: 1 });
    const roundTrip = fc.asyncProperty(notes, async (texts) => {
      const rows = await read("a.csv", writeCsv([["note", "user", "score"], ...texts.map((text) => [text, "Ann", 1])]));
      expect(rows.map((row) => row.text("note"))).toEqual(texts);
    });
    await fc.assert(roundTrip, { seed: 1 });
  });
});
