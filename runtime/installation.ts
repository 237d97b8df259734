import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);

/** The package's folder, found alike from a source file and from a bundle. */
export const INSTALLATION = dirname(require.resolve("studentsim-lab/package.json"));

export const MANIFEST: { version: string; description: string; dependencies: object } =
  require("studentsim-lab/package.json");
