import { expect, it } from "vitest";
import { DOMAIN_RULES } from "./domains/index.ts";
import { LeakageCheck } from "./leakage.ts";
import type { LearnerRecord } from "./records.ts";

type Essay = LearnerRecord<unknown>;

const textOf = (day: number): string =>
  `On day ${day} I has went to the market with my sister, and we buyed many apples there.`;
const essay = (day: number, prompt = "Write."): Essay => ({
  kind: "single",
  id: `e${day}`,
  problem: { topic: null, level: null },
  time: day,
  prompt,
  answer: textOf(day),
});

function leaks(train: Essay[], test: Essay[], pool: Essay[] = []): string[] {
  const check = new LeakageCheck(DOMAIN_RULES.l2);
  for (const record of test) check.addTest(0, record);
  check.checkTrain(0, train, test);
  for (const record of pool) check.checkPool(record);
  return check.leaks.map(({ kind, count, example }) => `${kind}: ${count}, ${example}`);
}

it("finds nothing in a split by time whose profiles quote training records", () => {
  expect(leaks([essay(1), essay(2, `Earlier: ${textOf(1)}`)], [essay(3, `Earlier: ${textOf(2)}`)], [essay(1)])).toEqual(
    [],
  );
});

it("finds test records in train or pool, whatever their ids", () => {
  expect(leaks([{ ...essay(3), id: "other" }], [essay(3)])).toEqual(["test in train: 1, record e3 of student 1"]);
  expect(leaks([essay(1)], [essay(3), essay(4)], [essay(4), essay(4)])).toEqual([
    "test in pool: 1, record e4 of student 1",
  ]);
});

it("finds test records that are older than a training record", () => {
  expect(leaks([essay(1), essay(5)], [essay(3), essay(6)])).toEqual(["test before train: 1, record e3 of student 1"]);
});

it("finds test records in profiles, and tells a running history from a leak", () => {
  expect(leaks([essay(1, `Sample:\n${textOf(3).replace(" ", "\n")}`)], [essay(3)])).toEqual([
    "test in profile: 1, record e3 of student 1",
  ]);
  expect(leaks([essay(1)], [essay(3, textOf(3))])).toEqual(["test in profile: 1, record e3 of student 1"]);
  expect(leaks([essay(1)], [essay(3), essay(4, textOf(3))])).toEqual([
    "earlier test in profile: 1, record e3 of student 1",
  ]);
});
