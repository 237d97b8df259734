import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { vllmScript } from "./vllm-command.ts";

/** What a shell would pass to vLLM. */
function argumentsOf(script: string, ...more: string[]): string[] {
  const printing = script.replace("exec vllm", "printf '%s\\0'");
  return execFileSync("sh", ["-c", printing, "sh", ...more], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
}

it("names every adapter, rounds the highest rank up to one that vLLM takes, and passes its own arguments on", () => {
  const script = vllmScript("Qwen/Qwen3-4B", [
    { name: "S01-aa", rank: 8 },
    { name: "S02-bb", rank: 20 },
  ]);
  expect(argumentsOf(script, "--port", "9000").join(" ")).toBe(
    "serve Qwen/Qwen3-4B --host 127.0.0.1 --max-model-len auto --enable-lora --max-lora-rank 32 " +
      "--lora-modules S01-aa=./S01-aa S02-bb=./S02-bb --port 9000",
  );
});

it("keeps a base model's name one word, whatever it holds", () => {
  const names = fc.string({ unit: fc.constantFrom(..."a/ '\"$`\\;*\n"), minLength: 1 });
  fc.assert(
    fc.property(names, (name) => argumentsOf(vllmScript(name, [{ name: "S01", rank: 1 }]))[1] === name),
    { seed: 1, numRuns: 40 },
  );
});
