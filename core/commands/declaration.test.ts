import fc from "fast-check";
import { expect, it } from "vitest";
import { commandSchema, takesSeed } from "./declaration.ts";
import { fillParameters } from "./parameters.ts";
import { fillPlaceholders } from "./placeholders.ts";

const { parameters } = commandSchema.parse({
  program: "train",
  parameters: {
    epochs: { type: "integer", min: 1, max: 9, default: 3 },
    rate: { type: "number", default: 0.001 },
    mode: { type: "choice", choices: ["-fast", "slow"], default: "slow" },
    dry: { type: "boolean", default: false },
    note: { type: "text" },
  },
});

it.each([
  [{ program: "bin/train" }, "program", "absolute path"],
  [{ arguments: ["{data}"] }, "arguments.0", "the placeholders are output,"],
  [{ environment: { A: "{constructor}" } }, "environment.A", "the placeholders are"],
  [{ parameters: { seed: { type: "integer" } } }, "parameters.seed", "fills this placeholder itself"],
  [{ parameters: { n: { type: "integer", max: 1, default: 2 } } }, "parameters.n.default", "above 1"],
  [{ inputs: { config: "students" } }, "inputs.config", "adapters: pooled"],
  [{ outputs: { results: "../lab.yaml" } }, "outputs.results", "inside {output}"],
])("refuses the declaration %j", (changes, place, cause) => {
  const [issue] = commandSchema.safeParse({ program: "train", ...changes }).error?.issues ?? [];
  expect([issue.path.join("."), issue.message]).toEqual([place, expect.stringContaining(cause)]);
});

it("knows whether a command is given the seed", () => {
  const takes = (argument: string): boolean => takesSeed(commandSchema.parse({ program: "a", arguments: [argument] }));
  expect(["--seed={seed}", "{{seed}}", "seed"].map(takes)).toEqual([true, false, false]);
});

it("fills in defaults, and keeps a value as it was written", () => {
  expect(fillParameters(parameters, { note: "$(a); b", rate: "1e-4", mode: "-fast" })).toEqual({
    epochs: "3",
    rate: "1e-4",
    mode: "-fast",
    dry: "false",
    note: "$(a); b",
  });
});

it.each([
  [{ epochs: "1.5" }, "not a whole number"],
  [{ epochs: "0" }, "below 1"],
  [{ rate: "0x10" }, "not a number"],
  [{ dry: "yes" }, "neither true nor false"],
  [{ mode: "other" }, "not one of"],
  [{ note: "--output=/etc" }, "take for an option"],
  [{ note: "a\0b" }, "control character"],
  [{ toString: "a" }, 'no parameter "toString"'],
])("refuses the value %j", (given, cause) => {
  expect(() => fillParameters(parameters, { note: "", ...given } as Record<string, string>)).toThrow(cause);
});

it("asks for a parameter that has no default", () => {
  expect(() => fillParameters(parameters, {})).toThrow("note needs a value");
});

it("never reads a value as a placeholder", () => {
  const value = fc.array(fc.constantFrom("{a}", "{b}", "{{", "}", "$&", "$1", " ", "x")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(value, value, (a, b) => {
      expect(fillPlaceholders('{a}={"k":{b}} {{a}}', { a, b })).toBe(`${a}={"k":${b}} {a}`);
    }),
    { seed: 1 },
  );
});
