import fc from "fast-check";
import { expect, it } from "vitest";
import { inOrder, type Point, pack, unpack } from "./points.ts";
import { parseFilter, parseOrdering } from "./search.ts";
import { FEWEST_THINNED_POINTS, thin } from "./thin.ts";

const SEEDED = { seed: 1, numRuns: 200 };
const value = fc.oneof(fc.double(), fc.constantFrom(Number.NaN, Infinity, -Infinity));
const asPoints = (values: number[]): Point[] => values.map((value, step) => ({ step, timestamp: 0, value }));

it("packs a point as three little-endian doubles, and unpacks whatever it packed", () => {
  const bytes = Buffer.from(pack([{ step: 1, timestamp: 2, value: -Infinity }])).toString("hex");
  expect(bytes).toBe("000000000000f03f0000000000000040000000000000f0ff");
  const points = fc.array(fc.record({ step: fc.maxSafeInteger(), timestamp: fc.maxSafeInteger(), value }));
  fc.assert(
    fc.property(points, (some) => void expect(unpack(pack(some))).toEqual(some)),
    SEEDED,
  );
});

it("gives each distinct point once, whatever the order that they came in", () => {
  const few = fc.constantFrom(0, 1, Number.NaN, Infinity, -Infinity);
  const points = fc.array(fc.record({ step: fc.nat(2), timestamp: fc.nat(1), value: few }), { maxLength: 40 });
  fc.assert(
    fc.property(points, (some) => {
      const distinct = new Set(some.map(({ step, timestamp, value }) => `${step} ${timestamp} ${value}`));
      expect(inOrder(some)).toHaveLength(distinct.size);
      expect(inOrder([...some.toReversed(), ...some])).toEqual(inOrder(some));
    }),
    SEEDED,
  );
});

it("thins within its limit and keeps the ends, the extremes and what is not finite", () => {
  const values = fc.array(value, { minLength: 1, maxLength: 200, size: "max" });
  const traits = (points: Point[]): unknown[] => {
    const all = points.map(({ value }) => value + 0);
    const finite = all.filter(Number.isFinite);
    const odd = new Set(all.filter((each) => !Number.isFinite(each)));
    return [points[0], points.at(-1), Math.min(...finite), Math.max(...finite), odd];
  };
  fc.assert(
    fc.property(values, fc.integer({ min: FEWEST_THINNED_POINTS, max: 60 }), (some, most) => {
      const thinned = thin(asPoints(some), most);
      expect(thinned.length).toBeLessThanOrEqual(most);
      expect(thinned).toEqual(inOrder(thinned));
      expect(traits(thinned)).toEqual(traits(asPoints(some)));
    }),
    SEEDED,
  );
});

it("reads the filters and orders that it supports", () => {
  expect(parseFilter("metrics.`eval loss`<=-1e-3 and params.a.b LIKE 'x AND %' AND run_name != \"it's\"")).toEqual([
    { subject: { of: "metric", key: "eval loss" }, operator: "<=", value: -0.001 },
    { subject: { of: "param", key: "a.b" }, operator: "LIKE", value: "x AND %" },
    { subject: { of: "attribute", key: "run_name" }, operator: "!=", value: "it's" },
  ]);
  expect(parseOrdering("tags.`a b` desc")).toEqual({ subject: { of: "tag", key: "a b" }, direction: "DESC" });
  fc.assert(
    fc.property(fc.stringMatching(/^[^`]+$/), fc.stringMatching(/^[^']*$/), (key, value) => {
      const subject = { of: "tag", key };
      expect(parseFilter(`tags.\`${key}\` = '${value}'`)).toEqual([{ subject, operator: "=", value }]);
    }),
    SEEDED,
  );
});

it.each([
  ["metrics.a > 1 OR metrics.b > 1", "OR, IN and IS NULL are not supported"],
  ["metrics.a > 1 AND", "cannot be read"],
  ["params.seed = 1", "with text in quotes"],
  ["metrics.a LIKE 1", "with a number"],
  ["datasets.name = 'a'", 'cannot be searched by "datasets.name"'],
  ["constructor = 'a'", "cannot be searched by"],
])("refuses the filter %s", (filter, message) => {
  expect(() => parseFilter(filter)).toThrow(message);
});
