import { writeFile } from "node:fs/promises";
import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { commandSchema } from "../../../core/commands/declaration.ts";
import type { CommandResult } from "../../../core/commands/messages.ts";
import { OutOfMemoryError } from "../../../core/jobs/out-of-memory.ts";
import { MemoryContext } from "../../../test/support/memory-context.ts";
import { runCommand } from "./command-job.ts";
import { lineSplitter } from "./run-program.ts";

const students = [1, 2].map((number) => ({
  ...{ id: `id-${number}`, pseudonym: `S0${number}`, outsideName: `p${number}` },
  ...{ train: null, test: null },
}));
const newContext = (): MemoryContext =>
  Object.assign(new MemoryContext(), { server: { url: "http://lab.example", secret: "the-job-secret" } });

function run(script: string, changes: object = {}, context = newContext(), parameters = {}): Promise<CommandResult> {
  const { arguments: more = [], ...rest } = changes as { arguments?: string[] };
  const declaration = commandSchema.parse({ program: process.execPath, arguments: ["-e", script, ...more], ...rest });
  const given = { recipe: null, pool: null, students, adapters: [] };
  return runCommand({ declaration, parameters, domain: "chess", isSynthetic: false, seed: 7, ...given }, context);
}

afterEach(() => vi.unstubAllEnvs());

it("passes a parameter as one argument, which no shell reads", async () => {
  const [context, note] = [newContext(), "a b; $(echo c) `d` {seed} *"];
  const changes = { arguments: ["{note}", "seed={seed}"], parameters: { note: { type: "text" } } };
  await run("console.log(JSON.stringify(process.argv.slice(1)))", changes, context, { note });
  expect(JSON.parse(context.logs.at(-1) ?? "")).toEqual([note, "seed=7"]);
});

it("gives MLflow's variables and the declared secrets, hides them in the log, and withholds the server's keys", async () => {
  vi.stubEnv("OPENAI_API_KEY", "the-server-key");
  vi.stubEnv("HF_TOKEN", "the-hub-token");
  const context = newContext();
  const script = "console.log(JSON.stringify({ ...process.env, length: process.env.MLFLOW_TRACKING_TOKEN.length }))";
  await run(script, { secrets: ["HF_TOKEN"] }, context);
  expect(JSON.parse(context.logs.at(-1) ?? "")).toMatchObject({
    MLFLOW_TRACKING_URI: "http://lab.example",
    MLFLOW_TRACKING_TOKEN: "[hidden]",
    HF_TOKEN: "[hidden]",
    length: "the-job-secret".length,
  });
  expect(context.logs.join()).not.toMatch(/the-(job-secret|server-key|hub-token)|OPENAI/);
});

it("hides a secret and folds a progress bar, however the output is cut up", () => {
  const text = `10%\r90%\r100%\r\nkey \x1b[1msecret-1\x1b[0m\n${"x".repeat(10_003)}secret-1${"y".repeat(9996)}`;
  fc.assert(
    fc.property(fc.array(fc.nat(40)), fc.array(fc.integer({ min: 10_000, max: 10_060 })), (early, late) => {
      const lines: string[] = [];
      const splitter = lineSplitter(["secret-1"], (line) => lines.push(line));
      const cuts = [0, ...early, ...late].sort((a, b) => a - b);
      for (const [index, cut] of cuts.entries()) splitter.add(text.slice(cut, cuts[index + 1]));
      splitter.end();
      expect(lines).toEqual(["100%", "key [hidden]", `den]${"y".repeat(9996)}`]);
    }),
    { seed: 1 },
  );
});

it("draws curves while the command runs, and says where a value was not finite", async () => {
  const context = newContext();
  const script = `const add = (text) => fs.appendFileSync(process.argv[1], text);
    add('{"loss": 2, "step": 1}\\n{"loss": NaN, "st');
    console.log(process.argv[1]);
    setInterval(() => fs.existsSync(process.argv[1] + ".seen") && process.exit(add('ep": 2}\\n')), 20);`;
  const running = run(script, { arguments: ["{output}/log.jsonl"], outputs: { metrics: "log.jsonl" } }, context);
  await vi.waitFor(() => expect(context.points).toHaveLength(1), { timeout: 20_000 });
  await writeFile(`${context.logs.at(-1)}.seen`, "");
  await running;
  expect(context.points).toEqual([
    { name: "loss", step: 1, value: 2 },
    { name: "loss", step: 2, value: Number.NaN },
  ]);
});

const ofStudents = { outputs: { adapters: "students", studentFailure: "failed for" } };

it.each([
  ["console.error('the cause'); process.exit(3)", {}, "node exited with code 3.\nthe cause"],
  ["process.kill(process.pid, 'SIGTERM')", {}, "was killed by SIGTERM"],
  ["console.log('failed for S01\\nfailed for S02'); process.exit(1)", ofStudents, "exited with code 1"],
  ["console.log('failed for S01'); process.exit(2)", ofStudents, "exited with code 2"],
  ["0", ofStudents, "left no adapter"],
  ["0", { outputs: { results: "results.json" } }, "did not write results.json"],
  ["0", { outputs: { answers: "raw" } }, "wrote no answers"],
  ["0", { program: "/nowhere/train" }, "could not be started (ENOENT)"],
])("fails where the command is %j with %j", async (script, changes, cause) => {
  await expect(run(script, changes)).rejects.toThrow(cause);
});

it("tells running out of memory from other failures", async () => {
  const script =
    "console.error('torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB'); process.exit(1)";
  await expect(run(script)).rejects.toBeInstanceOf(OutOfMemoryError);
});
