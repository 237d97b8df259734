import { defineConfig } from "vitest/config";

export default defineConfig({
  // Dependencies load graphql's CommonJS build; a second copy would fail its instanceof checks.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    include: ["{core,formats,server,apps,seeds,test}/**/*.test.ts", "web/{features,shared}/**/*.test.ts"],
    env: { ORT_DISABLE_TELEMETRY: "1", PYTHONDONTWRITEBYTECODE: "" },
    // Suites mostly wait for servers and browsers, so no core needs to be kept free.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
  },
});
