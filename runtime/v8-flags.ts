/**
 * Arguments for `node`. Left alone, V8 optimises code that is merely warm, which takes about a third of the processor
 * time of a short job or of the embedded database's start. With these, only hot code is optimised.
 */
export const SHORT_LIVED_FLAGS = [
  "--wasm-tiering-budget=1000000000",
  // Later versions of Node refuse this one.
  ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : []),
];

export const DATABASE_FLAGS = ["--wasm-tiering-budget=30000000"];
