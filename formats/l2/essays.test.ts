import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { asBrat, asEfcamdat, asJsonLines, asM2, sourceFiles, syntheticEssays } from "../../test/support/essays.ts";
import { looksLikeEssays } from "./detect.ts";
import { errorTypeOf } from "./error-labels.ts";
import type { Essay } from "./essay.ts";
import { readEssays } from "./read-essays.ts";

type Contents = Parameters<typeof sourceFiles>[0];

/** The text with each edit in place, as [wrong>correction]. */
function marked({ text, edits }: Essay): string {
  const mark = (rest: string, { start, end, correction }: Essay["edits"][number]): string =>
    `${rest.slice(0, start)}[${rest.slice(start, end)}>${correction}]${rest.slice(end)}`;
  return edits.reduceRight(mark, text).trim();
}

async function read(contents: Contents): Promise<{ texts: string[]; essays: Essay[]; skipped: string[] }> {
  const { essays, reading } = await readEssays(sourceFiles(contents));
  return { essays, texts: essays.map(marked), skipped: reading.skipped.map((skip) => `${skip.count} ${skip.example}`) };
}

const zip = (files: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const m2Edit = (span: string, correction: string, annotator = 0): string =>
  `A ${span}|||R:OTHER|||${correction}|||REQUIRED|||-NONE-|||${annotator}\n`;

it("reads the same essay from every format", async () => {
  const [essay] = syntheticEssays({ students: 1, sentences: 2 });
  const { txt, ann } = asBrat(essay);
  const forms: Contents[] = [
    { "a.m2": asM2(essay) },
    { "a.ann": ann, "a.txt": txt },
    { "a.zip": zip({ "x/a.txt": txt, "x/a.ann": ann, "x/README.txt": "About" }) },
    { "a.xml": asEfcamdat([essay]) },
    { "a.jsonl": asJsonLines([essay]) },
  ];
  for (const form of forms) {
    expect((await read(form)).essays).toMatchObject([
      { text: txt, edits: [{ start: 3, end: 9, correction: "friend", type: "spelling" }] },
    ]);
    expect(await looksLikeEssays(sourceFiles(form)[0])).toBe(true);
  }
});

it("does not take other files for essays", async () => {
  const others = { "a.txt": "1. e4", "a.jsonl": '{"moves":"e4"}', "a.xml": "<html/>", "a.zip": zip({ "a.pgn": "" }) };
  for (const file of sourceFiles(others)) expect(await looksLikeEssays(file)).toBe(false);
  await expect(read({ "a.docx": "" })).rejects.toThrow("a.docx: essays come as M2");
  await expect(read({ "a.txt": "Hello" })).rejects.toThrow("a.txt: no essays in M2");
});

it("maps each corpus's labels onto ours", () => {
  const labels = [
    "R:VERB:SVA",
    "M:DET",
    "M:VERB",
    "R:VERB",
    "Prepositional_verb",
    "Tense_choice",
    "PU",
    "order",
    "OTHER",
  ];
  expect(labels.map(errorTypeOf).join()).toBe("agreement,article,structure,choice,preposition,verb,punctuation,order,");
});

describe("M2", () => {
  it("undoes tokenising, and keeps the first annotator's first alternative", async () => {
    const edits = m2Edit("0 0", "Well ,") + m2Edit("1 3", "does n't||did n't") + m2Edit("4 5", "-NONE-");
    const { texts } = await read({
      "a.m2": `S he do n't like to " cats " , sadly .\n${edits}${m2Edit("0 1", "She", 1)}`,
    });
    expect(texts).toEqual([`[>Well,]he [don't>doesn't] like [to>] "cats", sadly.`]);
  });

  it("takes the typed text where the corpus has it, and asks for whole words", async () => {
    const m2 = `S i m sure , I do nt\n${m2Edit("0 1", "I")}${m2Edit("1 2", "'m")}${m2Edit("6 7", "n't")}`;
    const { texts, essays } = await read({ "c.zip": zip({ "1/m2/7.m2": m2, "1/orig/7.txt": "im sure ,I dont\n" }) });
    expect(texts).toEqual(["[im>I'm] sure ,I [dont>don't]"]);
    expect(essays[0].learner).toBe("1/m2/7");
  });

  it("counts a doubled space as the token that ERRANT made of it", async () => {
    expect((await read({ "a.m2": `S a   big cats\n${m2Edit("3 4", "cat")}` })).texts).toEqual(["a big [cats>cat]"]);
  });

  it("names the lines that it skips", async () => {
    const { texts, skipped } = await read({
      "a.m2": `S a cat\n${m2Edit("1 3", "x")}\nsome dog\n${m2Edit("0 1", "x")}`,
    });
    expect(texts).toEqual(["a cat"]);
    expect(skipped.toSorted()).toEqual([
      '1 a.m2, line 2: "1 3" is not a span of the 2 tokens above',
      '1 a.m2, line 4: a line of M2 starts with "S " or "A "',
      "1 a.m2, line 5: an edit follows an S line, and has 6 fields parted by |||",
    ]);
  });
});

describe("brat", () => {
  const span = (start: number): string =>
    `T1\tSpelling ${start} ${start + 4}\tsunn\n#1\tAnnotatorNotes T1\tsun OR Sun\n`;

  it.each([
    ["an emoji", "😀 sunn", 2],
    ["a byte order mark", "\ufeffa sunn", 3],
    ["line ends that grew", "a\r\nb\r\nsunn", 4],
    ["line ends that shrank", "a\nb\nsunn", 6],
  ])("finds a span after %s", async (_, text, start) => {
    expect((await read({ "a.txt": text, "a.ann": span(start) })).texts[0]).toMatch(/\s\[sunn>sun\]$/);
  });

  it.each([
    ["T1\tSpelling 0 4\tsunn", 'the text does not have "sunn" at that offset'],
    ["T1\tSpelling 4 5\ts\n#1\tAnnotatorNotes T1\tbig", '"s" is part of a word'],
    ["T1\tSpelling 4 8\tsunn\n#1\tAnnotatorNotes T1\tlemma = 'sun'", "has neither a note nor the attribute Delete"],
    ["T1\tSpelling 4 8\tsunn\n#1\tAnnotatorNotes T1\tWhich one?", "is not one correction"],
    ["T1\tnote 4 8\tsunn\n#1\tAnnotatorNotes T1\tNice", "is not an error"],
    ["T1\tDiscourse 4 8\tsunn\nA1\tAddition T1\n#1\tAnnotatorNotes T1\thot", "on which side is not said"],
    ["T1\tArticles 4 8\tsunn\n#1\tAnnotatorNotes T1\tthe", "on which side is not said"],
  ])("skips %j", async (ann, cause) => {
    const { texts, skipped } = await read({ "a.txt": "Big sunn", "a.ann": `T9\tpos_JJ 0 3\tBig\n${ann}` });
    expect(texts).toEqual(["Big sunn"]);
    expect(skipped).toEqual([expect.stringMatching(new RegExp(`^1 a.ann, line 2: .*${cause}`))]);
  });

  it("needs the text beside the annotations", async () => {
    await expect(read({ "a.ann": span(0) })).rejects.toThrow("a.ann: no .txt file of the same name");
  });
});

describe("EFCAMDAT", () => {
  const change = (wrong: string, symbol: string, correct: string): string =>
    `<change><selection>${wrong}</selection><tag><symbol>${symbol}</symbol><correct>${correct}</correct></tag></change>`;
  const writing = (text: string): string =>
    `<writing level="3" unit="2"><learner id="7"/><topic id="1">Pets</topic><date>2012-03-31 14:05:00.960</date><grade>90</grade><text>${text}</text></writing>\n`;
  const xml = (...texts: string[]): string =>
    `<selection><writings>\n${texts.map(writing).join("")}</writings></selection>`;
  const body = `Tom &amp; I & Al ${change("has", "AG", "have")} ${change("", "AR", "a")} cat<br/>${change("ok", "HL", "")}`;

  it.each([body, `<![CDATA[\n  ${body}\n  ]]>`])("reads %j", async (text) => {
    const { essays, texts, skipped } = await read({ "a.xml": xml(text) });
    expect(texts).toEqual(["Tom & I & Al [has>have] [>a]cat\nok"]);
    expect(essays).toMatchObject([
      { learner: "7", topic: "Pets", level: "3 (unit 2)", time: Date.UTC(2012, 2, 31, 14, 5, 0, 960) },
    ]);
    expect(skipped).toEqual(['1 a.xml, line 2: a change of type "HL" has no <correct>']);
  });

  it("skips a broken writing alone, and refuses a file that is cut short", async () => {
    const { texts, skipped } = await read({ "a.xml": xml("one", "I <3 cats", "<code>two", "three") });
    expect(texts).toEqual(["one", "three"]);
    expect(skipped).toEqual([expect.stringContaining("2 a.xml, line 3: its text has the stray markup")]);
    await expect(read({ "a.xml": xml("one", "two").slice(0, -30) })).rejects.toThrow(/line 3: .* cut short/);
  });

  it("expands no entity that the file defines", async () => {
    const { texts } = await read({ "a.xml": `<!DOCTYPE selection [<!ENTITY pet "cat">]>\n${xml("My &pet;")}` });
    expect(texts).toEqual(["My &pet;"]);
  });
});

describe("JSON Lines", () => {
  const lines = (...essays: object[]): Contents => ({
    "a.jsonl": [{ student: 1, text: "Fine" }, ...essays].map((essay) => JSON.stringify(essay)).join("\n"),
  });

  it("counts offsets in Unicode characters", async () => {
    const text = fc.string({ unit: fc.constantFrom("a", "é", "😀", " ", "\n", '"') });
    const property = fc.asyncProperty(text, text, async (before, after) => {
      const start = [...before].length;
      const essay = {
        student: 2,
        text: `${before}sunn${after}`,
        edits: [{ start, end: start + 4, wrong: "sunn", correction: "sun" }],
      };
      expect((await read(lines(essay))).texts[1]).toBe(`${before}[sunn>sun]${after}`.trim());
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it.each([
    [{ student: undefined }, '"student" must be text or a number'],
    [{ time: "01/02/2024" }, '"time" is unclear'],
    [{ time: "2024-02-30" }, '"time" is unclear'],
    [{ text: " ... " }, "it has no words"],
    [{ text: "Fine" }, "the same text was read before"],
    [{ text: "a\0" }, "it holds a NUL"],
    [{ text: "a".repeat(100_001) }, "one learner's text has over 100,000 characters"],
    [{ edits: [{ start: 2, end: 9, wrong: "cat", correction: "" }] }, "2 to 9 is not a span of the text"],
    [{ edits: [{ start: 0, end: 1, wrong: "cat", correction: "" }] }, '0 to 1 holds "a"'],
    [{ edits: [{ start: 0, end: 1, wrong: "a" }] }, '"correction" must be text'],
    [{ edits: [{ start: "0", end: 1, wrong: "a", correction: "a" }] }, 'the edit of "a" changes nothing'],
  ])("says why it skips case %#", async (fields, cause) => {
    const { skipped } = await read(lines({ student: 2, text: "a cat", ...fields }));
    expect(skipped).toEqual([expect.stringContaining(`1 a.jsonl, line 2: ${cause}`)]);
  });
});

it("reads any damaged file into edits that lie in their text, or refuses it", async () => {
  const [essay] = syntheticEssays({ students: 1, sentences: 4 });
  const { txt, ann } = asBrat(essay);
  const files = Object.entries({
    "a.m2": asM2(essay),
    "a.ann": ann,
    "a.xml": asEfcamdat([essay]),
    "a.jsonl": asJsonLines([essay]),
  });
  const property = fc.asyncProperty(
    fc.constantFrom(...files),
    fc.nat(400),
    fc.nat(9),
    fc.string(),
    async ([name, text], at, cut, added) => {
      const outcome = await read({ "a.txt": txt, [name]: text.slice(0, at) + added + text.slice(at + cut) }).catch(
        (error) => error as Error,
      );
      if (outcome instanceof Error) return outcome.name === "InputError";
      return outcome.essays.every(({ text, edits }) =>
        edits.every(({ start, end }) => 0 <= start && start <= end && end <= text.length),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
