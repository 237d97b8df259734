import fc from "fast-check";
import { expect, it } from "vitest";
import { occursIn, patternOf } from "./name-pattern.ts";

function finds(name: string, text: string): boolean {
  const pattern = patternOf(name);
  return pattern !== null && occursIn(text, pattern);
}

it("finds a whole name in any case, and in a file's name", () => {
  expect(finds("Émile Zola", "lichess_ÉMILE_zola_2024.pgn")).toBe(true);
  expect(finds("student1", "student10")).toBe(false);
  expect(finds("a.b*c", "axbbc")).toBe(false);
});

it("does not search for what any text may hold", () => {
  expect(["s1", "123456"].map(patternOf)).toEqual([null, null]);
});

it("finds any name, and so does the coarser pattern where JSON has escaped it", () => {
  const names = fc
    .string({ unit: fc.constantFrom(...`aZéß9 ."'\\/([-_$^|`), maxLength: 8 })
    .map((middle) => `Ab${middle}yz`.replace(/ +/g, " "));
  const property = fc.property(names, (name) => {
    expect(finds(name, `by ${name}.`)).toBe(true);
    expect(JSON.stringify(name)).toMatch(new RegExp(patternOf(name)?.inSql ?? "^$", "u"));
  });
  fc.assert(property, { seed: 1 });
});
