/**
 * Arguments for `node`, which a server hands on to its jobs and its database. Left alone, V8 optimises code that is
 * merely warm, which takes about a third of the processor time of a test's short-lived processes.
 */
export const SHORT_LIVED_FLAGS = [
  "--wasm-tiering-budget=1000000000",
  // Later versions of Node refuse this one.
  ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : []),
];
