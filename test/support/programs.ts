/** Finds the outside programs that some suites and benchmarks need. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

function findProgram(names: string[], otherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...otherFolders];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

function debianPostgresFolders(): string[] {
  const root = "/usr/lib/postgresql";
  return existsSync(root) ? readdirSync(root).map((version) => join(root, version, "bin")) : [];
}

export const FINDERS = {
  Chromium: () => process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]),
  LanguageTool: () => {
    const jars = fileURLToPath(new URL("../../.languagetool", import.meta.url));
    return findProgram(["java"]) && existsSync(jars) ? jars : undefined;
  },
  PostgreSQL: () => findProgram(["initdb"], debianPostgresFolders()),
  ps: () => findProgram(["ps"]),
  Stockfish: () => findProgram(["stockfish"], ["/usr/games"]),
  Python: () => {
    const python = findProgram(["python3"]);
    return python && spawnSync(python, ["-c", "import krippendorff, scipy"]).status === 0 ? python : undefined;
  },
};
