// Bundled, the server starts with half the processor time, and V8 can fold the chess code's constants.
import { rmSync } from "node:fs";
import { build } from "rolldown";

/** These load native code, WebAssembly or other files from their own folders. */
const SELF_LOCATING = /^(onnxruntime-node|fs-native-extensions|harper\.js|@electric-sql\/|@napi-rs\/|@node-rs\/)/;
/** Libraries ask for these only if they are installed. */
const OPTIONAL = ["class-validator"];
const ALL_PACKAGES = /^(?!@oxc-project\/runtime)[@a-z][^:]+$/;

/**
 * Each entry keeps its path, under dist/.
 * @type {(entries: string[], chunks: string, external?: (RegExp | string)[]) => import("rolldown").BuildOptions}
 */
const bundle = (entries, chunks, external = [SELF_LOCATING, ...OPTIONAL]) => ({
  input: Object.fromEntries(entries.map((entry) => [entry, `./${entry}.ts`])),
  platform: "node",
  external,
  optimization: { inlineConst: true },
  // graphql and express run checks that cost nearly half their speed unless they are in production mode.
  transform: { target: "node20", define: { "process.env.NODE_ENV": '"production"' } },
  // Tables and GraphQL types are named after their classes.
  output: { dir: "dist", chunkFileNames: `${chunks}/[name]-[hash].js`, keepNames: true },
});

rmSync("dist", { recursive: true, force: true });
await build([
  bundle(["apps/cli/main", "server/database/embedded-process"], "apps/cli/chunks"),
  // On its own, because a job's fingerprint is taken from this folder.
  bundle(["apps/runner/main", "apps/runner/supervisor"], "apps/runner/chunks"),
  bundle(["test/bench/main", "test/fixtures/make-fixture", "scripts/write-schema"], "test/chunks", [ALL_PACKAGES]),
]);
