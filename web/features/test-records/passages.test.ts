import fc from "fast-check";
import { expect, it } from "vitest";
import { passagesOf } from "./passages.ts";

it("keeps the whole text, and marks for each issue exactly what it spans, however they overlap", () => {
  const spans = fc.array(fc.tuple(fc.nat(30), fc.nat(10)));
  fc.assert(
    fc.property(fc.string({ maxLength: 30 }), spans, (text, pairs) => {
      const issues = pairs.map(([start, length]) => ({ start, end: start + length, type: "grammar", message: "" }));
      const passages = passagesOf(text, issues);
      expect(passages.map((passage) => passage.text).join("")).toBe(text);
      for (const issue of issues) {
        const marked = passages.filter((passage) => passage.issues.includes(issue));
        expect(marked.map((passage) => passage.text).join("")).toBe(text.slice(issue.start, issue.end));
      }
    }),
    { seed: 1 },
  );
});
