import { expect, it } from "vitest";
import type { LearnerRecord } from "../records.ts";
import { mayBeInPool, ownerTest } from "./roster.ts";

const answer = (item: string, given: string, learner?: number): LearnerRecord<unknown> => ({
  kind: "single",
  id: item,
  problem: { item, learner },
  answer: given,
});

it("tells a person's records by their number, 0 included", () => {
  const isTheirs = ownerTest([{ personHash: "a", poolNumber: 0, poolAnswers: 1 }], []);
  expect([answer("q", "A", 0), answer("q", "A", 1), answer("q", "A")].map(isTheirs)).toEqual([true, false, false]);
});

it("takes one copy of each record from a pool with no numbers, and leaves others their equal answers", () => {
  const isTheirs = ownerTest([{ personHash: "a", poolNumber: null, poolAnswers: null }], [answer("q", "A", 3)]);
  expect([answer("q", "B"), answer("q", "A"), answer("q", "A")].map(isTheirs)).toEqual([false, true, false]);
});

it("rules the pool out only where the roster does", () => {
  expect(mayBeInPool([{ personHash: "a", poolNumber: null, poolAnswers: 0 }])).toBe(false);
  expect(mayBeInPool([])).toBe(true);
});
