import { execFileSync } from "node:child_process";

/** Evaluates a Python expression for each case, which it sees as `case`. */
export function askPython<Answer>(python: string, imports: string, expression: string, cases: unknown[]): Answer[] {
  const program = `import json, sys\n${imports}\nprint(json.dumps([${expression} for case in json.load(sys.stdin)]))`;
  return JSON.parse(execFileSync(python, ["-c", program], { input: JSON.stringify(cases) }).toString());
}
