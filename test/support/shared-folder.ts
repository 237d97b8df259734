import { rmSync } from "node:fs";
import type { TestProject } from "vitest/node";
import { temporaryFolder } from "./lab.ts";

declare module "vitest" {
  interface ProvidedContext {
    sharedFolder: string;
  }
}

/** Vitest's global setup: a folder for what the suites of one run share. */
export function setup(project: TestProject): () => void {
  const folder = temporaryFolder();
  project.provide("sharedFolder", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
