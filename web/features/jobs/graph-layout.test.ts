import fc from "fast-check";
import { expect, it } from "vitest";
import { directEdges, layOut } from "./graph-layout.ts";

/** Each job depends on some of those before it. */
const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 20 }).map((picks) =>
  picks.map((earlier, index) => ({
    id: `job ${index}`,
    dependencies: index === 0 ? [] : earlier.map((pick) => ({ id: `job ${pick % index}` })),
  })),
);

it("gives every job a cell of its own, to the right of all that it depends on", () => {
  fc.assert(
    fc.property(graphs, (jobs) => {
      const cells = layOut(jobs);
      expect(new Set([...cells.values()].map(({ column, row }) => `${column} ${row}`)).size).toBe(jobs.length);
      for (const { id, dependencies } of jobs) {
        for (const dependency of dependencies) {
          expect(cells.get(dependency.id)?.column).toBeLessThan(Number(cells.get(id)?.column));
        }
      }
    }),
    { seed: 1 },
  );
});

it("draws no line for a dependency that others imply, or that is outside the graph", () => {
  const dependenciesOf = { a: ["outside"], b: ["a"], c: ["b"], d: [], e: ["a", "c", "d"] };
  const jobs = Object.entries(dependenciesOf).map(([id, after]) => ({ id, dependencies: after.map((id) => ({ id })) }));
  expect(directEdges(jobs).map(({ from, to }) => from + to)).toEqual(["ab", "bc", "ce", "de"]);
});
