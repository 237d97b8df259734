/** Finds the outside programs that some suites and benchmarks need. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { trainerPython } from "../../apps/runner/language-model/environment.ts";

function findProgram(names: string[], otherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...otherFolders];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

function debianPostgresFolders(): string[] {
  const root = "/usr/lib/postgresql";
  return existsSync(root) ? readdirSync(root).map((version) => join(root, version, "bin")) : [];
}

function pythonWith(...modules: string[]): string | undefined {
  const python = findProgram(["python3"]);
  const check = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))";
  return python && spawnSync(python, ["-c", check, ...modules]).status === 0 ? python : undefined;
}

export const FINDERS = {
  // The shell has no window of its own to draw, which makes it much the cheapest.
  Chromium: () =>
    process.env.CHROMIUM ??
    findProgram(["chromium-headless-shell"]) ??
    findProgram(["chromium", "chromium-browser", "google-chrome"]),
  LanguageTool: () => {
    const jars = fileURLToPath(new URL("../../.languagetool", import.meta.url));
    return findProgram(["java"]) && existsSync(jars) ? jars : undefined;
  },
  PostgreSQL: () => findProgram(["initdb"], debianPostgresFolders()),
  ps: () => findProgram(["ps"]),
  Ray: () => findProgram(["ray"]),
  // Its daemons need root.
  Slurm: () => (process.getuid?.() === 0 ? findProgram(["slurmctld"], ["/usr/sbin"]) : undefined),
  sshd: () => findProgram(["sshd"], ["/usr/sbin"]),
  MLflow: () => pythonWith("mlflow"),
  // uv installs some gigabytes, which `npm test` should not do unasked.
  "the trainer's Python": () => (findProgram(["uv"]) && existsSync(trainerPython()) ? trainerPython() : undefined),
  Stockfish: () => findProgram(["stockfish"], ["/usr/games"]),
  Python: () => pythonWith("krippendorff", "scipy"),
};
