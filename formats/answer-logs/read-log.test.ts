import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../core/random.ts";
import { textFile } from "../../test/support/answer-table.ts";
import { identify } from "../identify.ts";
import type { SourceFile } from "../source-file.ts";
import { previewLog } from "./preview.ts";
import { type ReadLog, readLog } from "./read-log.ts";
import { readStoredLog, storedLines } from "./stored-log.ts";

const FIVE = "studentId,problemId,skill,startTime,correct";
const DAY = 86_400;
const START = 1_600_000_000;

const table = (...lines: string[]): SourceFile => textFile("a.csv", ...lines);
const tabbed = (...rows: string[][]): SourceFile => textFile("a.txt", ...rows.map((row) => row.join("\t")));

/** Each answer as "student item skill result day". */
function answersOf({ log, names }: ReadLog): string[] {
  return log.students.flatMap(({ item, skill, correct, days }, student) =>
    [...item].map((_, at) =>
      [names[student], log.items[item[at]], log.skills[skill[at]], correct[at], days[at]].join(" "),
    ),
  );
}
const answersIn = async (...files: SourceFile[]): Promise<string[]> => answersOf(await readLog(files));

const kt1 = textFile(
  "u7.csv",
  "timestamp,solving_id,question_id,user_answer",
  "1565000000000,1,q1,b",
  "1565086400000,2,q2,c",
);
const ednetQuestions = textFile("questions.csv", "question_id,correct_answer,part,tags", "q1,b,1,15;2", "q2,a,1,-1");

describe("published layouts", () => {
  it("reads raw ASSISTments 2017 by its start times", async () => {
    const header = "studentId,AveCorrect,action_num,skill,problemId,assistmentId,startTime,endTime,timeTaken,correct";
    const read = await readLog([
      table(header, `8,0.3,2,area,12,5,${START + DAY},9,4,1`, `8,0.3,1,noskill,11,5,${START},9,4,0`),
    ]);
    expect(answersOf(read)).toEqual(["8 11 noskill 0 0", "8 12 area 1 1"]);
    expect(read.reading.format).toBe("ASSISTments 2017");
  });

  it("reads KDD Cup steps, whose cells hold stray quotes and whose skills hold semicolons", async () => {
    const log = tabbed(
      [
        "Anon Student Id",
        "Problem Name",
        "Step Name",
        "Step Start Time",
        "First Transaction Time",
        "Correct First Attempt",
        "KC(Default)",
        "Hints",
      ],
      ["s", "P", '"x+3', "", "2005-09-09 12:00:00.0", "0", "[Rule: b; {c}]", "0"],
      ["s", "P", '5"', "", "2005-09-10 00:00:00.0", "1", "z~~[Rule: b; {c}]", "0"],
      ["s", "P", "y", "", "", "1", "z", "0"],
    );
    const read = await readLog([log]);
    expect(answersOf(read)).toEqual(['s P · "x+3 [Rule: b; {c}] 0 0', 's P · 5" [Rule: b; {c}] + z 1 0.5']);
    expect(read.reading.skipped).toMatchObject([{ reason: "No time", count: 1 }]);
  });

  it("marks EdNet by its key, and never by `score`", async () => {
    const header = "user_id,timestamp,tags,question_id,user_answer,correct_answer,score,item_id";
    const log = table(header, "u,1565086400000,2;1,q2,a,b,1,", "u,1565000000000,1;2,q1,c,c,1,");
    expect(await answersIn(log)).toEqual(["u q1 1 + 2 1 0", "u q2 1 + 2 0 1"]);
    await expect(readLog([table("user_id,question_id,score", "u,q1,1")])).rejects.toThrow("no column for correct");
  });

  it("takes a raw EdNet file's student from its name, and keys and skills from the question table", async () => {
    const expected = ["u7 q1 2 + 15 1 0", "u7 q2 (no skill) 0 1"];
    expect(await answersIn(kt1, ednetQuestions)).toEqual(expected);
    expect(await answersIn(ednetQuestions, kt1)).toEqual(expected);
    await expect(readLog([kt1])).rejects.toThrow("Add the table of questions");
  });

  it("knows FORGET-SE's skills and times, and counts partial credit as wrong", async () => {
    const read = await readLog([
      table("\ufeffuser_id,qid,sequence_id,log_id,correct", "9,2,4,4184209,1", "9,3,5,4270609,0.6"),
    ]);
    expect(answersOf(read)).toEqual(["9 2 4 1 0", "9 3 5 0 1"]);
    expect(read.notes).toContain("Partial credit counts as wrong: 1 answer.");
  });

  it("reads Eedi without times, with its subjects' names", async () => {
    const read = await readLog([
      table("QuestionId,UserId,AnswerId,CorrectAnswer,AnswerValue", "7,1,90,2,4", "6,1,80,2,2"),
      table("QuestionId,SubjectId", '7,"[3, 32]"', '6,"[3]"'),
      table("SubjectId,Name,ParentId,Level", "3,Maths,NULL,0", "32,Number,3,1"),
    ]);
    expect(answersOf(read)).toEqual(["1 7 Maths + Number 0 0", "1 6 Maths 1 0"]);
    expect(read).toMatchObject({ timeless: "The log has no time column.", log: { hasTimes: false } });
  });

  it("reads any table by a mapping, and says which columns it lacks", async () => {
    const log = table("Kind,Aufgabe,ok", "a,1,wahr");
    await expect(readLog([log])).rejects.toThrow("student=HEADER,item=HEADER,correct=HEADER");
    const columns = { student: "Kind", question: "Aufgabe", correct: "ok" };
    expect(answersOf(await readLog([log], columns))).toEqual(["a 1 (no skill) 1 0"]);
    await expect(readLog([log], { ...columns, time: "Zeit" })).rejects.toThrow('No table has the column "Zeit"');
    await expect(readLog([table(FIVE, "a,1,k,5,7")])).rejects.toThrow('a.csv, row 2: correct is "7"');
  });
});

describe("times", () => {
  const timed = (header: string, times: (string | number)[]): Promise<ReadLog> =>
    readLog([table(`student,item,correct,${header}`, ...times.map((time, place) => `a,q${place},1,${time}`))]);

  it.each([
    ["time", [START + 2 * DAY, START]],
    ["time", [(START + 2 * DAY) * 1000, START * 1000]],
    ["time", ["2024-03-02T01:00:00+01:00", "2024-02-29"]],
    ["time", [2 * DAY, 0]],
    ["days", [2.5, 0.5]],
    ["timestamp_ms", [2 * DAY * 1000, 0]],
  ])("reads %s of %j as two days", async (header, times) => {
    expect(answersOf(await timed(header, times))).toEqual(["a q1 (no skill) 1 0", "a q0 (no skill) 1 2"]);
  });

  it.each([
    ["order_id", [33_022_709, 33_022_537, 35_450_204], "ids or ranks", "102"],
    ["timestamp", [2, 1, 3], "as ranks do", "102"],
    ["timestamp", [START, START, START], "one value", "012"],
    ["timestamp", [START, "", ""], "Most answers have no time", "012"],
  ])("does not take %s of %j for real times", async (header, times, reason, order) => {
    const { log, timeless } = await timed(header, times);
    expect(timeless).toContain(reason);
    expect([log.hasTimes, log.students[0].item.join(""), log.students[0].days.join("")]).toEqual([false, order, "000"]);
  });

  it("sees row numbers that many students share out", async () => {
    const rows = Array.from({ length: 100 }, (_, row) => `s${row % 10},q${row},k,${row},1`);
    expect((await readLog([table(FIVE, ...rows)])).timeless).toContain("as ranks do");
  });

  it("keeps ties in the file's order, unless it was sorted by result", async () => {
    const rows = Array.from({ length: 40 }, (_, row) => `a,q${row},${row % 2}`);
    const resultsOf = async (lines: string[]): Promise<string> =>
      (await readLog([table("student,item,correct", ...lines)])).log.students[0].correct.join("");
    expect(await resultsOf(rows)).toBe("01".repeat(20));
    const sorted = rows.toSorted((one, other) => Number(one.at(-1)) - Number(other.at(-1)));
    const shuffled = await resultsOf(sorted);
    expect(shuffled.match(/10/g)?.length).toBeGreaterThan(5);
    expect(await resultsOf(sorted.toReversed())).toBe(shuffled);
  });
});

describe("rows and answers", () => {
  it("joins a question's skill rows without times, adjacent or not, and keeps its true repeats", async () => {
    const expected = ["a q A + B 0 0", "a r A 1 0", "a q A + B 1 0", "a q A + B 1 0"];
    const timeless = (rows: string): Promise<string[]> =>
      answersIn(table("student,item,skill,correct", ...rows.split(" ")));
    expect(await timeless("a,q,B,0 a,q,A,0 a,r,A,1 a,q,A,1 a,q,B,1 a,q,A,1 a,q,B,1")).toEqual(expected);
    expect(await timeless("a,q,A,0 a,r,A,1 a,q,A,1 a,q,A,1 a,q,B,0 a,q,B,1 a,q,B,1")).toEqual(expected);
    expect(await answersIn(table(FIVE, "a,q,A,1,0", "a,q,B,2,0", "a,r,A,3,1"))).toEqual(expected.slice(0, 2));
  });

  it("counts a question as wrong where only some of its skill rows are right", async () => {
    expect(await answersIn(table(FIVE, `a,q,A,${START},1`, `a,q,B,${START},0`, `a,q,B,${START + DAY},1`))).toEqual([
      "a q A + B 0 0",
      "a q B 1 1",
    ]);
  });

  it("takes a skill for the same in another case, but not with another sign", async () => {
    const rows = ["area.", "Area", "x+a", "x-a"].map((skill, place) => `a,q${place},${skill},,1`);
    expect((await readLog([table(FIVE, ...rows)])).log.skills).toEqual(["Area", "x+a", "x-a"]);
  });

  it("tells copies from further tries on the same day by whether any repeat ends differently", async () => {
    const rows = ["a,q,k,2024-03-01,1", "a,q,k,2024-03-01,1", "a,r,k,2024-03-02,0"];
    expect((await readLog([table(FIVE, ...rows)])).reading).toMatchObject({ read: 2, skipped: [{ count: 1 }] });
    expect((await readLog([table(FIVE, ...rows, "a,r,k,2024-03-02,1")])).reading).toMatchObject({
      read: 4,
      skipped: [],
    });
  });

  const answer = fc.record({
    student: fc.constantFrom("ann", "bo", "cy"),
    item: fc.constantFrom("q1", "q2", "q10"),
    skills: fc.subarray(["A", "B", "C"], { minLength: 1 }),
    correct: fc.constantFrom(0, 1),
    rowPerSkill: fc.boolean(),
    copies: fc.constantFrom(1, 1, 2),
  });

  it("reads the same log however its rows are split by skill, copied and shuffled, and stores it whole", async () => {
    const property = fc.asyncProperty(fc.array(answer, { minLength: 4 }), fc.nat(), async (answers, seed) => {
      const random = new Random(seed);
      const timeOf = (place: number): number => START + place * 7001;
      const messy = answers.flatMap(({ student, item, skills, correct, rowPerSkill, copies }, place) => {
        const cells = rowPerSkill ? skills : [random.shuffle([...skills]).join("~~")];
        return cells.flatMap((cell) => Array(copies).fill([student, item, cell, timeOf(place) * 1000, correct].join()));
      });
      const tidy = answers.map(({ student, item, skills, correct }, place) =>
        [student, item, skills.join(";"), timeOf(place), correct].join(),
      );
      const read = await readLog([table(FIVE, ...random.shuffle(messy))]);
      const expected = answers.map(({ student, item, skills, correct }, place) => {
        const seconds = timeOf(place) - timeOf(answers.findIndex((first) => first.student === student));
        return [student, item, skills.join(" + "), correct, seconds / DAY].join(" ");
      });
      const byStudent = (one: string, other: string): number => one.charCodeAt(0) - other.charCodeAt(0);
      expect(answersOf(read).sort(byStudent)).toEqual(expected.sort(byStudent));
      expect(read.log).toEqual((await readLog([table(FIVE, ...tidy)])).log);
      const stored = [...storedLines(read.log)].map((line) => `${JSON.stringify(line)}\n`).join("");
      expect(await readStoredLog(Readable.from(gzipSync(stored)))).toEqual(read.log);
    });
    await fc.assert(property, { seed: 6, numRuns: 40 });
  });
});

describe("recognition", () => {
  const isLog = async (files: SourceFile[], columns = {}): Promise<boolean> =>
    (await identify(files, undefined, columns)).isOnlyAnswerLog;

  it("takes for a log only what cannot be an answer table", async () => {
    const log = tabbed(["user_id", "item_id", "correct", "said"], ["1", "2", "1", "B"]);
    expect(await isLog([log])).toBe(true);
    expect(await isLog([ednetQuestions, kt1])).toBe(true);
    expect(await isLog([log], { answer: "said" })).toBe(false);
    expect(await isLog([table("student,question,answer,correct", "a,q,B,1")])).toBe(false);
    expect(await isLog([ednetQuestions])).toBe(false);
  });

  it("previews the columns that it would read", async () => {
    const { fields, problem } = await previewLog(table("user_id,qid,sequence_id,log_id,correct", "9,2,4,41,1"), {
      time: "",
    });
    const read = fields.flatMap(({ key, header }) => (header ? `${key}=${header}` : []));
    expect([read.join(), problem]).toEqual(["student=user_id,item=qid,correct=correct,skill=sequence_id", null]);
    expect((await previewLog(ednetQuestions)).problem).toContain("describes questions");
  });
});
