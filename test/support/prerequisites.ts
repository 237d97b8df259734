import { describe, it } from "vitest";
import { FINDERS } from "./programs.ts";

/** A missing program skips the suite by name, except in CI, where it fails. */
export function describeWith(need: keyof typeof FINDERS, name: string, suite: (program: string) => void): void {
  const program = FINDERS[need]();
  if (program) {
    describe(name, () => suite(program));
  } else if (process.env.CI) {
    it(name, () => {
      throw new Error(`${need} is missing, and CI may skip nothing`);
    });
  } else {
    process.stderr.write(`Skipped "${name}" for want of ${need}.\n`);
    it.skip(`${name} (needs ${need})`, () => {});
  }
}
