import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const LOADS = /(?:^(?:import|export) .*from |^import |^(?!\s*\*).*?\bimport\()"([^"]+)"/gm;
const STARTED_AS_PROCESSES = ["apps/runner/supervisor", "apps/runner/main", "server/database/embedded-process"];

it("packs all that is loaded at run time, and depends on each package that it imports", () => {
  const { bin, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const listing = execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], { encoding: "utf8" });
  const packed: string[] = JSON.parse(listing)[0].files.map(({ path }: { path: string }) => path);

  const modules = new Set([bin["studentsim-lab"], ...STARTED_AS_PROCESSES.map((path) => `dist/${path}.js`)]);
  const packages = new Set<string>();
  for (const path of modules) {
    for (const [, specifier] of readFileSync(path, "utf8").matchAll(LOADS)) {
      if (specifier.startsWith(".")) modules.add(join(dirname(path), specifier));
      else if (!isBuiltin(specifier)) packages.add(specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"));
    }
  }
  expect(packages).toContain("onnxruntime-node");
  // type-graphql would load this only if it were asked to validate.
  expect([...packages].filter((name) => !(name in dependencies))).toEqual(["class-validator"]);

  const inside = (folder: string): string[] => readdirSync(folder).map((name) => join(folder, name));
  const needed = [
    ...modules,
    ...inside("seeds/templates"),
    ...inside("apps/trainer/trainer").filter((path) => path.endsWith(".py")),
    "apps/trainer/pyproject.toml",
    "apps/trainer/uv.lock",
    "web/out/index.html",
    "web/out/404.html",
  ];
  expect(needed.filter((path) => !packed.includes(path))).toEqual([]);
  expect(packed.filter((path) => /(^|\/)(test|\.\w+)(\/|$)/.test(path))).toEqual([]);
});
