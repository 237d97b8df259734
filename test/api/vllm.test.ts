import { createReadStream, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { extract } from "tar-fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { vllmConfiguration } from "../../core/endpoints/served.ts";
import type { Json } from "../support/api.ts";
import { readExperiment } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { MockOpenAI } from "../support/mock-openai.ts";
import { adapterFiles, loraWeights } from "../support/peft-files.ts";
import { answersBy, bareExperiment } from "../support/serving.ts";

const mock = await MockOpenAI.start();
const folder = temporaryFolder();
let lab: TestLab;
let id: string;
const command = (...args: string[]): ReturnType<typeof cli> => cli([...args, "--data-dir", lab.dataDir]);

beforeAll(async () => {
  const config = join(folder, "lab.yaml");
  writeFileSync(config, vllmConfiguration("llama").replace("http://127.0.0.1:8000", mock.url));
  lab = await TestLab.start({ args: ["--config", config] });
  id = await bareExperiment(lab.lead);
  const base = { base_model_name_or_path: "llama" };
  for (const [name, bytes] of Object.entries({
    ...adapterFiles("own/S01", 1, base),
    ...adapterFiles("own/S02", 2, base),
  })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  expect(await command("adapters", "register", id, join(folder, "own"))).toMatchObject({ code: 0 });
});
afterAll(async () => {
  mock.stop();
  await lab.stop();
  rmSync(folder, { recursive: true });
});

it("takes an experiment's adapters to a server, and has each answer as its student", async () => {
  const { adapterSets } = await readExperiment(lab.lead, id, "adapterSets { baseModel students path }");
  expect(adapterSets).toMatchObject([{ baseModel: "llama", students: 2 }]);
  expect((await (await lab.as("VIEWER")).fetch(adapterSets[0].path)).status).toBe(403);

  expect(await command("vllm", "export", id, join(folder, "adapters.tar"))).toMatchObject({ code: 0 });
  await pipeline(createReadStream(join(folder, "adapters.tar")), extract(folder));
  const script = readFileSync(join(folder, "adapters/serve.sh"), "utf8");
  expect(script).toContain("--enable-lora --max-lora-rank 8");
  const modules = [...script.matchAll(/(S0\d-\w{8})=(\S+)/g)];
  expect(
    modules.map(([, , path]) => readFileSync(join(folder, "adapters", path, "adapter_model.safetensors"))),
  ).toEqual([loraWeights(1), loraWeights(2)]);
  const names = modules.map(([, name]) => name);

  const tooEarly = await command("vllm", "evaluate", id, "vllm", "--name", "too-early");
  expect(tooEarly.stderr).toContain(`lacks 2 of the 2 students' models: ${names.join(", ")}.`);
  expect(mock.received).toEqual([]);

  mock.adapters = Object.fromEntries(names.map((name) => [name, "llama"]));
  mock.behave = ({ body }) => body.model;
  const { systems } = JSON.parse((await command("vllm", "evaluate", id, "vllm", "--json")).stdout);
  const run = systems.find(({ name }: Json) => name === "vllm");
  expect(run).toMatchObject({ family: "language_model", caveat: expect.stringContaining("training done elsewhere") });
  const answers = await answersBy(lab.lead, id, "vllm");
  expect(answers.map((own) => [...new Set(own)])).toEqual([[names[0]], [names[1]], []]);
});
