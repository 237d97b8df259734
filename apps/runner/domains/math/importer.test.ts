import { describe, expect, it } from "vitest";
import type { MathProblem, MathRecord } from "../../../../core/domains/math/problem.ts";
import { type ImportOptions, importOptionsSchema } from "../../../../core/jobs/import.ts";
import { readAnswers } from "../../../../formats/math/read-answers.ts";
import { syntheticAnswerTable, textFile } from "../../../../test/support/answer-table.ts";
import { MemoryContext } from "../../../../test/support/memory-context.ts";
import type { DatasetDraft, Records } from "../../datasets/draft.ts";
import { writeDataset } from "../../datasets/write-dataset.ts";
import { chooseCohort } from "./cohort.ts";
import { draft } from "./importer.ts";

const context = new MemoryContext();
const untimed = syntheticAnswerTable({ students: 8, questions: 20 }).split("\n");

function draftOf(lines: string[], options: Partial<ImportOptions> = {}): Promise<DatasetDraft<MathProblem>> {
  return draft([textFile("a.csv", ...lines)], importOptionsSchema.parse(options), context);
}

const all = (records: Records<MathProblem>): MathRecord[] => [...(records as Iterable<MathRecord>)];
const singles = (records: Records<MathProblem>): MathRecord[] => all(records).filter(({ kind }) => kind === "single");
const items = (records: Records<MathProblem>): string[] => singles(records).map(({ problem }) => problem.item);

describe("the math importer", () => {
  it("splits by seed where there are no times, whatever the order of the rows, and says so", async () => {
    const written = async (lines: string[], seed: number): ReturnType<typeof writeDataset> =>
      writeDataset(await draftOf(lines, { seed }), { domain: "math", options: importOptionsSchema.parse({}) }, context);
    const dataset = await written(untimed, 1);
    expect(dataset.students.map(({ train, test }) => [train.singleTurn, test.singleTurn])).toEqual(
      Array(4).fill([14, 6]),
    );
    expect(dataset.pool.singleTurn).toBe(8 * 20 - 4 * 6);
    expect(dataset.report.leakage).toEqual([]);
    expect(dataset.report.notes.join(" ")).toMatch(/at random by seed 1.*Responsiveness means little/);
    expect((await written([untimed[0], ...untimed.slice(1).reverse()], 1)).contentHash).toBe(dataset.contentHash);
    expect((await written(untimed, 2)).testHash).not.toBe(dataset.testHash);
  });

  it("tests on the latest answers, and guides each mistake there in all three modes", async () => {
    const rows = [3, 1, 5, 2, 4].map((day) => `s,q${day},${day === 5 ? "B" : "A"},A,2024-01-0${day}`);
    const { students, pool, report } = await draftOf(["student,question,answer,key,date", ...rows], {
      trainRecords: 2,
      testRecords: 2,
    });
    expect(items(students[0].train)).toEqual(["q2", "q3"]);
    expect(items(pool)).toEqual(["q2", "q3"]);
    expect(
      all(students[0].test).map((record) => (record.kind === "guided" ? record.mode : record.problem.item)),
    ).toEqual(["q4", "q5", "error_remediation", "socratic", "conceptual"]);
    expect(report.notes.join(" ")).not.toContain("random");
  });

  it("offers other students' commonest free answers, and none from a test", async () => {
    const others = ["20", "20.0", "20", "9", "9", "9", "9", "38", "38", "1"].map(
      (answer, index) => `o${index},Double 18?,${answer},36,5`,
    );
    const own = ["s", "t", "u"].flatMap((name) => [
      `${name},Halve 8?,${name === "s" ? 16 : 4},4,1`,
      `${name},Double 18?,${name === "s" ? 36 : 77},36,9`,
    ]);
    const { students, report } = await draftOf(["student,question,answer,key,time", ...others, ...own], {
      studentNames: ["s", "t", "u"],
    });
    const posed = (records: Records<MathProblem>): object => {
      const [record] = singles(records);
      const textOf = (wanted: unknown): string | undefined =>
        record.problem.options.find(({ letter }) => letter === wanted)?.text;
      const options = record.problem.options.map(({ text }) => text).sort();
      return { options, key: textOf(record.problem.key), answer: textOf(record.kind === "single" && record.answer) };
    };
    expect(posed(students[0].test)).toEqual({ options: ["20", "36", "38", "9"], key: "36", answer: "36" });
    expect(posed(students[1].test)).toEqual({ options: ["20", "36", "77", "9"], key: "36", answer: "77" });
    expect(report.notes.join(" ")).toContain("In 2 of 3 test answers, the student's answer is an option only because");
  });

  it("fills a limited pool with whole learners, the students first", async () => {
    const { students: answers } = await readAnswers([textFile("a.csv", ...untimed)]);
    const { pool } = chooseCohort(answers, importOptionsSchema.parse({ studentCount: 2 }), 70);
    expect(pool.map(({ train }) => train.length)).toEqual([14, 14, 20, 20]);
  });

  it("does not correct an answer that is the key in another form", async () => {
    const { students } = await draftOf(["student,question,answer,key,time", "s,q,7,7,1", "s,r,2/4,1/2,2"]);
    expect(all(students[0].test).map(({ kind }) => kind)).toEqual(["single"]);
  });

  it.each([
    [{ studentNames: ["nobody"] }, 'No student is named "nobody". The most answers are by "s0" (20)'],
    [{ studentCount: 9 }, "A student needs 2 answers, which 8 of the 8 have"],
    [{ studentNames: ["s1"], testRecords: 20 }, 'A student needs 21 answers, and "s1" (20) has too few'],
  ])("refuses %j", async (options, message) => {
    await expect(draftOf(untimed, options)).rejects.toThrow(message);
  });
});
