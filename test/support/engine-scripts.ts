import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Returns what turns a shell script into a program, which lasts as long as the suite. */
export function engineScripts(): (name: string, script: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "engines-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, script) => {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return join(folder, name);
  };
}
