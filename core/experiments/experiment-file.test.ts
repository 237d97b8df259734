import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../input-error.ts";
import { axesOf } from "./description.ts";
import { ExperimentFile, onDataset } from "./experiment-file.ts";
import { pointsOf } from "./grid.ts";

const FILE = `name: Shares
data:
  files: [games.pgn]
  students: 30
seeds: [1, 2]
sweep:
  guidedShare:
    - 0
    - 0.2
  adapterRank: [4, 8]
`;
const read = (text: string, ...changes: string[]) => new ExperimentFile(text, "a.yaml", changes).description;

it("reads a grid, whose reference is each first value unless given", () => {
  const axes = axesOf(read(`${FILE}reference: { adapterRank: 8 }`));
  expect(axes.map(({ reference }) => reference)).toEqual([0, 8]);
  expect(pointsOf(axes).map(Object.values)).toEqual([
    [0, 4],
    [0, 8],
    [0.2, 4],
    [0.2, 8],
  ]);
});

it.each([
  [FILE.replace("students", "pupils"), "a.yaml, line 4: data.pupils: there is no such key"],
  [FILE.replace("- 0.2", "- [0.2]"), "a.yaml, line 9: sweep.guidedShare.1: give a number"],
  [FILE.replace("[1, 2]", "[1, 1]"), "a.yaml, line 5: seeds: something is listed twice"],
  [FILE.replace("files: [games.pgn]", "dataset: abc"), "a.yaml, line 2: data: `dataset` takes no files"],
  [`${FILE}settings:\n  adapterRank: 2`, "a.yaml, line 12: settings.adapterRank: this is swept"],
  [`${FILE}reference:\n  adapterRank: 2`, "a.yaml, line 12: reference.adapterRank: this is not one"],
  [`${FILE}name: Again`, "a.yaml, line 11: this is not valid YAML"],
  [`${FILE}  hiddenWidth: [${[...Array(13).keys()]}]`, "a.yaml, line 6: sweep: this makes 104 experiments"],
  [`${FILE}question: *nowhere`, "a.yaml: an alias"],
  [`${FILE}settings: { a: &a [*a] }`, "a.yaml, line 11: settings.a"],
  [`${FILE}#${"-".repeat(100_000)}`, "100,000 characters at most"],
  ["[".repeat(10_000), "this is not valid YAML"],
  ["", "a.yaml: Invalid input"],
])("names the line and the cause of fault %#", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

it("sets and removes keys, and blames a change and not the line that it replaced", () => {
  expect(read(FILE, onDataset("1e5"), "sweep.adapterRank=", "settings.adapterRank=2", "seeds=[7]")).toEqual({
    name: "Shares",
    data: { dataset: "1e5" },
    seeds: [7],
    settings: { adapterRank: 2 },
    sweep: { guidedShare: [0, 0.2] },
  });
  expect(() => read(FILE, "data.students=-1")).toThrow("a.yaml, as changed: data.students");
  expect(() => read(FILE, "name.first=a")).toThrow("cannot be made");
  expect(() => read(FILE, "seeds")).toThrow("KEY=VALUE");
});

it("answers any damage with a description or an InputError", () => {
  const damage = fc.string({ unit: fc.constantFrom(..."[]{}:,-&*!|>#?'\"\n\t a1") });
  const property = fc.property(fc.nat(FILE.length), fc.nat(12), damage, (start, length, text) => {
    try {
      read(FILE.slice(0, start) + text + FILE.slice(start + length), `settings.a=${text}`);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
