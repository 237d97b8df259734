import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../core/input-error.ts";
import { type Condition, parseCondition } from "./condition.ts";

function holds(condition: Condition, seed: number): boolean {
  if ("not" in condition) return !holds(condition.not, seed);
  if ("column" in condition) return condition.values.includes(seed);
  return condition.parts[condition.joinedBy === "AND" ? "every" : "some"]((part) => holds(part, seed));
}

it("gives NOT, AND and OR the precedence that JavaScript gives them", () => {
  const { text } = fc.letrec<{ text: string }>((tie) => ({
    text: fc.oneof(
      { maxDepth: 4 },
      fc.tuple(fc.constantFrom("=", "!="), fc.nat(2)).map(([operator, value]) => `(seed ${operator} ${value})`),
      tie("text").map((inner) => `NOT ${inner}`),
      tie("text").map((inner) => `(${inner})`),
      fc.tuple(tie("text"), fc.constantFrom("AND", "or"), tie("text")).map((parts) => parts.join(" ")),
    ),
  }));
  fc.assert(
    fc.property(text, fc.nat(2), (written, seed) => {
      const code = written
        .replaceAll(" = ", " == ")
        .replaceAll("NOT", "!")
        .replaceAll("AND", "&&")
        .replaceAll("or", "||");
      expect(holds(parseCondition(written) as Condition, seed)).toBe(new Function("seed", `return ${code}`)(seed));
    }),
    { seed: 1 },
  );
});

it("keeps any quoted text and any number as they are", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "grapheme" }),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      (text, number) => {
        expect(parseCondition(`name not in ('${text.replaceAll("'", "''")}',${number})`)).toEqual({
          not: { column: "name", operator: "IN", values: [text, number + 0] },
        });
      },
    ),
    { seed: 1 },
  );
});

it.each([
  ["seed >", "Expected a number, or text in quotes, but the filter ends."],
  ["name = pooled", 'Expected a number, or text in quotes, but found "pooled".'],
  ["name = 'pooled", `Expected a number, or text in quotes, but found "'".`],
  ["(seed = 1", 'Expected ")", but the filter ends.'],
  ["seed = 1 seed = 2", 'Expected AND, OR or the end, but found "seed".'],
  ["(".repeat(3000), "A filter can be nested 20 deep at most."],
])("says what is wrong with filter %#", (text, message) => {
  expect(() => parseCondition(text)).toThrow(new InputError(message));
});
