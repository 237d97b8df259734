/** Outside programs that some suites need. A missing one skips the suite by name, except in CI, where it fails. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

function findProgram(names: string[], otherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...otherFolders];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

function debianPostgresFolders(): string[] {
  const root = "/usr/lib/postgresql";
  return existsSync(root) ? readdirSync(root).map((version) => join(root, version, "bin")) : [];
}

const FINDERS = {
  Chromium: () => process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]),
  LanguageTool: () => {
    const jars = fileURLToPath(new URL("../../.languagetool", import.meta.url));
    return findProgram(["java"]) && existsSync(jars) ? jars : undefined;
  },
  PostgreSQL: () => findProgram(["initdb"], debianPostgresFolders()),
  Stockfish: () => findProgram(["stockfish"], ["/usr/games"]),
  Python: () => {
    const python = findProgram(["python3"]);
    return python && spawnSync(python, ["-c", "import krippendorff, scipy"]).status === 0 ? python : undefined;
  },
};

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
