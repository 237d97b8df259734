import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import type { StudentScores } from "../../../core/jobs/evaluation.ts";
import { type ChatRow, chat, inventFolder, jsonLines, textsOf, zipOf } from "../../../test/support/authors-files.ts";
import { MemoryContext } from "../../../test/support/memory-context.ts";
import { importDataset } from "../datasets/import-job.ts";
import { evaluate } from "../evaluation/evaluate.ts";

const context = new MemoryContext();
const folder = inventFolder("chess");
const [single, guided] = [folder["data/chess/test_st/p00.jsonl"], folder["data/chess/test_mt/p00.jsonl"]];
const targetIn = ({ messages }: ChatRow): string => messages[messages.length - 1].content;

/** The first student's scores. */
async function submit(texts: Record<string, string | Uint8Array>, rows = folder): Promise<StudentScores> {
  const upload = async (name: string, content: string | Uint8Array) => ({
    name,
    file: await context.write(Buffer.from(content)),
  });
  const source = { kind: "authors" as const, files: [await upload("data.zip", zipOf(textsOf(rows)))] };
  const dataset = await importDataset({ domain: "chess", source, options: { seed: 1 } }, context);
  const students = dataset.students.map(({ name, train, test }, index) => ({
    id: randomUUID(),
    pseudonym: `S0${index + 1}`,
    outsideName: name,
    train: train.file,
    test: test.file,
    adapter: null,
    predictions: null,
  }));
  const files = await Promise.all(Object.entries(texts).map(([name, content]) => upload(name, content)));
  const result = await evaluate(
    { domain: "chess", protocol: "lab-v1", seed: 1, simulator: { kind: "submitted", files }, students },
    context,
  );
  return result.students[0].scores;
}

describe("a table of predictions", () => {
  it("is scored, with students named either way and unanswered records missing", async () => {
    const table = `student,record,answer\np00,test_st.1,${targetIn(single[0])}\nS01,test_st.2,no idea\nS01,test_st.3,\n`;
    const lines = jsonLines([
      { student: "p00", record: "test_mt.4", answer: targetIn(guided[3]), without_guidance: "a1a1" },
    ]);
    expect(await submit({ "mine.csv": table, "more.jsonl": lines })).toMatchObject({
      fidelity: 0.5,
      responsiveness: 1,
      noGuidance: 0,
      missingAnswers: 7,
    });
  });

  it.each([
    ["p00,test_st.7,e2e4", `mine.csv, row 3: record "test_st.7" is not among the student's test records`],
    ["S01,test_st.1,e2e4", 'mine.csv, row 3: record "test_st.1" was already answered in mine.csv, row 2'],
    ["p09,test_st.1,e2e4", 'mine.csv, row 3: the dataset has no student "p09"'],
  ])("is refused for the row %s", async (row, message) => {
    await expect(submit({ "mine.csv": `student,record,answer\np00,test_st.1,e2e4\n${row}\n` })).rejects.toThrow(
      message,
    );
  });

  it("is refused where it answers nothing", async () => {
    await expect(submit({ "mine.csv": "student,record,answer\np00,test_st.1,\n" })).rejects.toThrow("no answers");
  });
});

describe("the authors' raw answers", () => {
  const evalRows = (rows: ChatRow[], right: number): object[] =>
    rows.map((row, index) => ({
      response: index < right ? targetIn(row) : "pass",
      labels: targetIn(row),
      messages: row.messages,
    }));

  it("of eval are joined by row, from an archive that holds other files too", async () => {
    const raw = {
      "raw/fidelity_raw_p00.jsonl": evalRows(single, 3),
      "raw/responsiveness_raw_p00.jsonl": evalRows(guided, 1),
      "raw/input_p00.jsonl": guided,
    };
    expect(await submit({ "raw.zip": zipOf(textsOf(raw)) })).toMatchObject({
      fidelity: 0.5,
      responsiveness: 0.25,
      missingAnswers: 0,
    });
  });

  it("of baselines count failed requests as missing", async () => {
    const replies = [
      { prediction: null, error: "unreadable" },
      { prediction: "[Error] It failed." },
      { prediction: "pass" },
      {},
    ];
    const rows = guided.map((row, index) => ({
      mode: "any",
      prediction: targetIn(row),
      reference: targetIn(row),
      ...replies[index],
    }));
    expect(await submit({ "p00.jsonl": jsonLines(rows) })).toMatchObject({
      responsiveness: 0.5,
      guidedRecords: 2,
      fidelity: null,
    });
  });

  it("of Maia2 answer every guided record of their position", async () => {
    const twice = { ...folder, "data/chess/test_mt/p00.jsonl": [guided[1], guided[2], guided[1]] };
    const row = {
      fen: guided[1].messages[0].content.split("\n")[4],
      prediction: targetIn(guided[1]),
      reference: targetIn(guided[1]),
    };
    expect(await submit({ "raw.zip": zipOf({ "responsiveness/p00.jsonl": jsonLines([row]) }) }, twice)).toMatchObject({
      responsiveness: 1,
      guidedRecords: 2,
    });
  });

  it("stay in step past a row that the import skipped", async () => {
    const rows = [chat(["No position here.", "e2e4"]), ...single];
    const scores = await submit(
      { "fidelity_raw_p00.jsonl": jsonLines(evalRows(rows, 4)) },
      { ...folder, "data/chess/test_st/p00.jsonl": rows },
    );
    expect(scores).toMatchObject({ fidelity: 0.5, singleTurnRecords: 6 });
  });

  it.each([
    [single.slice(0, 5), "fidelity_raw_p00.jsonl has 5 rows, but the student's test_st has 6"],
    [[...single, ...single], "fidelity_raw_p00.jsonl has 12 rows, but the student's test_st has 6"],
    [single.toReversed(), "fidelity_raw_p00.jsonl, line 1: the target is"],
  ])("are refused where they are to other records (%#)", async (rows, message) => {
    await expect(submit({ "fidelity_raw_p00.jsonl": jsonLines(evalRows(rows, 0)) })).rejects.toThrow(message);
  });
});
