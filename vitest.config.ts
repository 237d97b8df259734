import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { SHORT_LIVED_FLAGS } from "./test/support/v8-flags.ts";

const PURE_TESTS = ["{core,formats,server,seeds}/**/*.test.ts", "web/{features,shared}/**/*.test.ts"];
const SERVED_TESTS = ["test/{api,browser}/*.test.ts"];
const SLOWEST_FIRST = ["language-model", "browser", "cli", "faults", "api"];

/** Unit tests come last, so that no core is idle while a long suite finishes. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    const slow = SLOWEST_FIRST.flatMap((folder) =>
      sorted.filter(({ moduleId }) => moduleId.includes(`/test/${folder}/`)),
    );
    return [...new Set([...slow, ...sorted])];
  }
}

export default defineConfig({
  // Dependencies load graphql's CommonJS build; a second copy would fail its instanceof checks.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    projects: [
      { extends: true, test: { name: "isolated", include: ["{apps,test}/**/*.test.ts"], exclude: SERVED_TESTS } },
      // These change nothing global, so a worker need not load their modules anew for each file.
      { extends: true, test: { name: "served", include: SERVED_TESTS, isolate: false, restoreMocks: true } },
      { extends: true, test: { name: "pure", include: PURE_TESTS, isolate: false } },
    ],
    env: {
      ORT_DISABLE_TELEMETRY: "1",
      PYTHONDONTWRITEBYTECODE: "",
      // The tests start over a thousand Node processes, and each would spend longer reading these than starting.
      NODE_EXTRA_CA_CERTS: "",
    },
    globalSetup: "test/support/shared-folder.ts",
    execArgv: SHORT_LIVED_FLAGS,
    sequence: { sequencer: SlowestFirst },
    // Many suites wait for a lease, a retry or a quiet network, and another can use the core meanwhile.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
  },
});
