import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textFile } from "../../test/support/answer-table.ts";
import type { SourceFile } from "../source-file.ts";
import { writeCsv } from "../tables/write-csv.ts";
import type { Mapping } from "./fields.ts";
import { plainText } from "./markup.ts";
import { looksLikeAnswerTable, previewAnswerTable } from "./preview.ts";
import { readAnswers } from "./read-answers.ts";

const table = (...lines: string[]): SourceFile => textFile("a.csv", ...lines);

/** Each answer as "student item given/key". */
async function summary(files: SourceFile[], mapping?: Mapping): Promise<string[]> {
  const { students } = await readAnswers(files, mapping);
  return [...students].flatMap(([name, own]) =>
    own.map(({ problem, given }) => `${name} ${problem.item} ${given}/${problem.key}`),
  );
}

const eedi = table("QuestionId,UserId,AnswerId,IsCorrect,CorrectAnswer,AnswerValue", "7,1,90,0,2,4", "7,2,91,1,2,2");
const subjects = textFile(
  "s.csv",
  "\ufeffSubjectId,Name,ParentId,Level",
  "3,Maths,NULL,0",
  "32,Number,3,1",
  '9,"Powers, Roots",32,2',
);

describe("answer tables", () => {
  it("reads Eedi's layout with its metadata, in any order", async () => {
    const questions = textFile("q.csv", "QuestionId,SubjectId", '7,"[3, 9, 32]"');
    const { students, reading } = await readAnswers([subjects, eedi, questions]);
    expect(reading).toEqual({ format: "Eedi answer table", read: 2, students: 2, skipped: [] });
    const options = [..."ABCD"].map((letter) => ({ letter, text: "" }));
    const problem = { item: "7", skills: ["Number", "Powers, Roots"], question: null, options, key: "B" };
    expect(students.get("1")).toEqual([{ problem, given: "D", time: null }]);
  });

  it("reads FoundationalASSIST's three tables", async () => {
    const files = [
      table(
        ",id,problem_id,hint_count,answer_text,saw_answer,discrete_score,end_time,user_id",
        "0,1,10,0,5/6,False,1.0,2020-01-02 10:00:00.5+00,u",
        "1,2,10,0,2/5,False,0.0,2020-01-02 11:00:00+00,v",
        "2,3,11,0,<p>Yes</p>,False,0.0,2020-01-03 11:00:00+00,v",
        "3,4,12,0,a,False,0.0,2020-01-04 11:00:00+00,v",
      ),
      textFile(
        "Problems.csv",
        "Problem Type,Problem Body,Fill-in Options,Fill-in Answers,Multiple Choice Options,Multiple Choice Answers,problem_id",
        "Fill-in,<p>Add <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> to 1/3</p>,6-May,6-May,,,10",
        "Select 1,Is 9 prime?,,,Yes || No,No,11",
        "Select all,Which?,,,a || b || c,a || b,12",
      ),
      textFile("Skills.csv", "problem_id,skill_id,node_code,node_name", "10,1,5.NF,Adding fractions"),
    ];
    expect(await summary(files)).toEqual(["u 10 5/6/5/6", "v 10 2/5/5/6", "v 11 A/B"]);
    const { students, reading } = await readAnswers(files);
    expect(students.get("u")).toMatchObject([
      {
        time: Date.parse("2020-01-02T10:00:00.5Z"),
        problem: { question: "Add 1/2 to 1/3", skills: ["Adding fractions"] },
      },
    ]);
    expect(reading).toMatchObject({
      format: "FoundationalASSIST",
      skipped: [{ reason: "Question with several right options", count: 1 }],
    });
  });

  it("tells from the whole column whether a number is an option's text or its place", async () => {
    const header = "student,question,answer,key,A,B,C";
    expect(await summary([table(header, "s,q,1,C,30,2,1", "t,q,30,C,30,2,1")])).toEqual(["s q C/C", "t q A/C"]);
    expect(await summary([table(header, "s,q,1,C,30,2,1", "t,q,3,C,30,2,1")])).toEqual(["s q A/C", "t q C/C"]);
  });

  it("counts options from 0 where the answers do", async () => {
    const file = table("student,question,answer,key,options", "s,q,0,1,x||y||z", "t,q,1,1,x||y||z");
    expect(await summary([file])).toEqual(["s q A/B", "t q B/B"]);
  });

  it("reads lettered and free questions side by side, and ids however they are spelt", async () => {
    const file = table("student,question,answer,key", "Nan,1.0,c,B", "t,1,B,B", "t,2,12.50,12.5", "Nan,2,125,12.5");
    expect(await summary([file])).toEqual(["Nan 1 C/B", "Nan 2 125/12.5", "t 1 B/B", "t 2 12.5/12.5"]);
  });

  it("keeps small numbers as free answers where the question has text", async () => {
    const file = table(
      "Name,Question ID,Question,Answer,Correct",
      "s,q,What is 1 + 1?,2,yes",
      "t,q,What is 1 + 1?,3,no",
    );
    expect(await summary([file])).toEqual(["s q 2/2", "t q 3/2"]);
  });

  it("keeps a student's earliest answer, and counts what it skips", async () => {
    const file = table(
      "student,question,answer,key,time",
      "s,q,A,A,20",
      "s,q,B,A,10",
      ",q,A,A,1",
      "t,q,,A,1",
      "t,r,A,A,1",
      "s,r,A,B,1",
    );
    expect(await summary([file])).toEqual(["s q B/A"]);
    expect((await readAnswers([file])).reading.skipped).toEqual([
      { reason: "Question with two different keys", count: 2, example: 'a.csv, row 6: "A" to question "r"' },
      { reason: "No student", count: 1, example: "a.csv, row 4" },
      { reason: "No answer", count: 1, example: "a.csv, row 5" },
      { reason: "Later answer to the same question", count: 1, example: 'Question "q", by "s"' },
    ]);
  });

  it("follows a mapping over its own guesses", async () => {
    const file = table("student,Wer,Frage,Antwort,time", "x,s,q,B,soon");
    const mapping = { student: "Wer", question: "Frage", answer: "Antwort", time: "" };
    expect(await summary([file], mapping)).toEqual(["s q B/null"]);
    await expect(readAnswers([file], { ...mapping, key: "Lösung" })).rejects.toThrow(
      'No table has the column "Lösung"',
    );
    await expect(readAnswers([file], { pupil: "Wer" })).rejects.toThrow('no field "pupil"');
    await expect(readAnswers([file], { ...mapping, key: "Wer" })).rejects.toThrow("chosen for two fields");
  });

  it.each([
    [["student,question,score", "s,q,1"], "a.csv, row 1: no column named answer"],
    [["x,y", "1,2"], "no column named student"],
    [["student,question,answer,correct", "s,q,A,B"], 'a.csv, row 2: correct is "B"'],
    [["question,key", "q,A"], "No answers were found"],
  ])("refuses %j", async (lines, message) => {
    await expect(readAnswers([table(...lines)])).rejects.toThrow(message);
  });

  it("gives back any student's name as it was written", async () => {
    const name = fc.stringMatching(/^[\w"',;=é -]{0,12}x$/).map((text) => text.trim());
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(name, { minLength: 1 }), async (names) => {
        const csv = writeCsv([["student", "question", "answer"], ...names.map((each) => [each, "q", "A"])]);
        expect([...(await readAnswers([table(csv)])).students.keys()]).toEqual(names);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe("markup", () => {
  it.each([
    ["<p>10<sup>3</sup>&nbsp;&times; 2</p><p>= <ast-r></ast-r></p>", "10^3 × 2\n= ____"],
    ["<math><mn>1</mn><mfrac><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow> <mn>2</mn></mfrac></math>", "1 (x+1)/2"],
    ['<img alt="a square" src="x.png">', "[image: a square]"],
    ["Is a<b and b>c?", "Is a<b and b>c?"],
  ])("reads %s", (html, text) => {
    expect(plainText(html)).toBe(text);
  });
});

describe("the preview", () => {
  it("proposes a mapping, and says what is missing from it", async () => {
    const file = table("Marks", "Pupil;Frage;Response", ...Array.from({ length: 30 }, (_, row) => `s;${row};A`));
    const preview = await previewAnswerTable(file);
    expect(preview.headers).toEqual(["Pupil", "Frage", "Response"]);
    expect(preview.rows).toHaveLength(10);
    expect(preview.fields.slice(0, 3).map(({ header }) => header)).toEqual(["Pupil", null, "Response"]);
    expect(preview.problem).toContain("no column named question");
    expect((await previewAnswerTable(file, { question: "Frage" })).problem).toBeNull();
  });

  it("recognises answers alone", async () => {
    const files = [eedi, subjects, table(), textFile("a.txt", "An essay.")];
    expect(await Promise.all(files.map(looksLikeAnswerTable))).toEqual([true, false, false, false]);
  });
});
