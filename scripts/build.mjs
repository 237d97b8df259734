// Installs and builds whatever is out of date. It is JavaScript because it runs before any compiler is there.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const GENERATED =
  /^(\.next|out|node_modules|\.venv|__pycache__|\.\w+_cache|next-env\.d\.ts|.*\.tsbuildinfo|.*\.test\.ts)$/;

const STEPS = [
  {
    doing: "Installing packages",
    // No package needs its install script, and onnxruntime's would download CUDA.
    command: "npm install --global=false --no-save --include=dev --ignore-scripts --no-audit --no-fund",
    inputs: ["package-lock.json"],
    stamp: "node_modules/.built-from",
  },
  {
    doing: "Bundling the server",
    command: "node scripts/bundle.mjs",
    inputs: [
      "package-lock.json",
      "scripts",
      "core",
      "formats",
      "runtime",
      "server",
      "apps",
      "migrations",
      "seeds",
      "test/bench",
      "test/fixtures",
      "test/support",
    ],
    stamp: "dist/.built-from",
  },
  {
    doing: "Building the web app",
    command: "npx next build web",
    inputs: ["package-lock.json", "core", "web"],
    stamp: "web/out/.built-from",
  },
];

/** @type {(path: string) => string[]} */
const filesIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => (GENERATED.test(name) ? [] : filesIn(join(path, name))))
    : [path];

/** @type {(paths: string[]) => string} */
function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
// As npm's `prepare` hook, this runs just after the packages were installed, but `npm pack` installs none.
const isInstalling = process.env.npm_lifecycle_event === "prepare" && existsSync("node_modules/typescript");
const installed = isInstalling ? STEPS[0] : null;

for (const step of STEPS) {
  const { doing, command, inputs, stamp } = step;
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) continue;
  if (step !== installed) {
    console.error(`${doing}…`);
    execSync(command, { env, stdio: ["ignore", 2, 2] });
  }
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}
