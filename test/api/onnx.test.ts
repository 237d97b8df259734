import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import type { InferenceSession } from "onnxruntime-node";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { storeAdapter } from "../../apps/runner/language-model/adapter-folder.ts";
import type { Answerer } from "../../apps/runner/language-model/answerer.ts";
import { ChatFormat } from "../../apps/runner/serving/chat-format.ts";
import { exportOnnx } from "../../apps/runner/serving/export-job.ts";
import { openOnnx } from "../../apps/runner/serving/onnx-answerer.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { Question } from "../../core/language-models/question.ts";
import type { OnnxModelSpec } from "../../core/serving/onnx-model.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { loadRuntime } from "../../runtime/session.ts";
import type { Json } from "../support/api.ts";
import { readExperiment, settled } from "../support/experiments.ts";
import { cli, TestLab, temporaryFolder } from "../support/lab.ts";
import { MemoryContext } from "../support/memory-context.ts";
import { describeWith } from "../support/prerequisites.ts";
import { answersBy, bareExperiment } from "../support/serving.ts";
import { FAMILIES, writeTinyModels } from "../support/tiny-models.ts";

const PIECES = [..."abI 019\n\t.,'-/é\u0301½学🙂", "  ", "'s", "'LL", "\r\n", "e2e4", "<end>", ..."\u00a0\u0085\ufeff"];
const TEXTS = fc.sample(fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 30 }), {
  seed: 1,
  numRuns: 300,
});
/** Longer than one run of the decoder takes. */
const PROFILE = "This student plays quickly, trades early and forgets the back rank. ".repeat(2);
const QUESTIONS = TEXTS.slice(0, 12).map((text, index): Question => {
  const messages: Question["messages"] = [{ role: "user", content: PROFILE + text }];
  if (index % 2) messages.push({ role: "assistant", content: "e2e4" }, { role: "user", content: "Again." });
  const choices = index % 4 === 0 ? [..."ABCD"] : undefined;
  return { messages, maxTokens: 12, repetitionPenalty: index % 3 ? 1.5 : 1, choices };
});
const noProgress = async (): Promise<void> => {};

describeWith("the trainer's Python", "a model on ONNX Runtime", (python) => {
  const folder = temporaryFolder();
  const context = new MemoryContext();
  let reference: Awaited<ReturnType<typeof writeTinyModels>>;
  const models: Record<string, OnnxModelSpec> = {};
  const answerers: Record<string, Answerer> = {};
  const adapterAt = (name: string): Promise<FileRef> => storeAdapter(context, join(folder, name));

  let lab: TestLab;
  let id: string;
  const command = async (...args: string[]): Promise<Json> => {
    const { code, stdout, stderr } = await cli([...args, "--data-dir", lab.dataDir, "--json"]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };

  /** As a lead would: registers adapters, evaluates them on PyTorch, and downloads the export of their base model. */
  async function exportedByLab(family: string): Promise<OnnxModelSpec["files"]> {
    const own = join(folder, "own");
    cpSync(join(folder, `${family}-everywhere`), join(own, "S01"), { recursive: true });
    cpSync(join(folder, `${family}-stabilised`), join(own, "S02"), { recursive: true });
    const { adapters } = await command("adapters", "register", id, own, "--base-model", join(folder, family));
    await Promise.all([
      command("adapters", "evaluate", adapters[0].job.id, "tuned"),
      command("onnx", "export", id, join(folder, "model.tar")),
    ]);
    execFileSync("tar", ["xf", "model.tar"], { cwd: folder });
    const stored = readdirSync(join(folder, "onnx-model")).map(async (name) => ({
      name,
      file: await context.write(readFileSync(join(folder, "onnx-model", name))),
    }));
    return Promise.all(stored);
  }

  beforeAll(async () => {
    const written = writeTinyModels(python, folder, QUESTIONS, TEXTS);
    lab = await TestLab.start({ args: ["--slots", "2"] });
    [id, reference] = await Promise.all([bareExperiment(lab.lead), written]);
    await Promise.all(
      FAMILIES.map(async (family) => {
        const baseModel = join(folder, family);
        const files =
          family === "llama" ? await exportedByLab(family) : (await exportOnnx({ baseModel }, context)).files;
        models[family] = { baseModel, files };
        answerers[family] = await openOnnx(models[family], context);
      }),
    );
  });
  afterAll(async () => {
    for (const answerer of Object.values(answerers)) await answerer.close();
    await lab.stop();
    rmSync(folder, { recursive: true });
  });

  describe.each(FAMILIES)("of the %s family", (family) => {
    it("answers as transformers and PEFT do, as each adapter in turn", async () => {
      const { answers } = reference[family];
      expect(new Set(Object.values(answers).map(String)).size).toBe(4);
      for (const name of ["everywhere", "stabilised", "none", "one-layer", "everywhere"]) {
        const adapter = name === "none" ? null : await adapterAt(`${family}-${name}`);
        expect(await answerers[family].answer(adapter, QUESTIONS, noProgress), name).toEqual(answers[name]);
      }
    });

    it("makes the same tokens of any text", async () => {
      for (const { name, file } of models[family].files.filter(({ name }) => name.endsWith(".json"))) {
        writeFileSync(join(folder, name), await buffer(context.read(file)));
      }
      const chat = await ChatFormat.open(folder);
      expect(TEXTS.map((text) => chat.encode(text))).toEqual(reference[family].tokens);
    });
  });

  it("computes what prompts share only once", async () => {
    const { InferenceSession } = await loadRuntime();
    const run = vi.spyOn((InferenceSession as unknown as { prototype: InferenceSession }).prototype, "run");
    const tokensRun = async (contents: string[]): Promise<number> => {
      run.mockClear();
      const asked = contents.map((content): Question => ({ ...QUESTIONS[0], messages: [{ role: "user", content }] }));
      await answerers.llama.answer(null, asked, noProgress);
      return sum(run.mock.calls.map(([feeds]) => feeds.input_ids.size));
    };
    const [first, second] = ["One. ", "Two. "].map((start) => start + PROFILE.repeat(4));
    const once = await tokensRun([first]);
    await tokensRun(["Something else."]);
    expect(await tokensRun([`${first}a`, `${second}a`, `${first}b`, `${second}b`])).toBeLessThan(2.2 * once);
    run.mockRestore();
  });

  it("refuses an adapter that it would compute wrongly, and keeps the one that it has", async () => {
    const answerAs = async (name: string): Promise<string[]> =>
      answerers.llama.answer(await adapterAt(name), QUESTIONS, noProgress);
    const changed = (name: string, settings: object): string => {
      cpSync(join(folder, name), join(folder, "changed"), { recursive: true });
      const path = join(folder, "changed/adapter_config.json");
      writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...settings }));
      return "changed";
    };
    await answerAs("llama-everywhere");
    await expect(answerAs("llama-dora")).rejects.toThrow("it sets use_dora");
    await expect(answerAs(changed("llama-dora", { use_dora: false }))).rejects.toThrow("is not a LoRA matrix");
    await expect(answerAs("qwen3-everywhere")).rejects.toThrow("the shape of another base model");
    for (const settings of [
      { modules_to_save: ["lm_head"] },
      { alpha_pattern: { q_proj: 1 } },
      { init_lora_weights: "pissa" },
    ]) {
      await expect(answerAs(changed("llama-everywhere", settings))).rejects.toThrow(Object.keys(settings)[0]);
    }
    expect(await answerAs("llama-everywhere")).toEqual(reference.llama.answers.everywhere);
  });

  it("refuses a prompt beyond the model's context", async () => {
    const question: Question = { ...QUESTIONS[1], messages: [{ role: "user", content: "7".repeat(3000) }] };
    await expect(answerers.llama.answer(null, [question], noProgress)).rejects.toThrow("the model takes 2048");
  });

  it("evaluates a simulator's copy with no base model to load, and keeps the run when the export is deleted", async () => {
    rmSync(join(folder, "llama"), { recursive: true });
    const { systems } = await command("onnx", "evaluate", id, "tuned");
    expect(systems.find(({ name }: Json) => name === "tuned-onnx").caveat).toContain("training done elsewhere");
    const answers = await answersBy(lab.lead, id, "tuned");
    expect(answers.map(({ length }) => length > 0)).toEqual([true, true, false]);

    const { onnxModels } = await readExperiment(lab.lead, id, "onnxModels { id path }");
    expect((await (await lab.as("VIEWER")).fetch(onnxModels[0].path)).status).toBe(403);
    const filesBefore = readdirSync(join(lab.dataDir, "files")).length;
    await lab.lead.query("mutation ($id: ID!) { removeOnnxModel(id: $id) }", onnxModels[0]);
    expect(readdirSync(join(lab.dataDir, "files"))).toHaveLength(filesBefore - models.llama.files.length);
    expect(await settled(lab.lead, id)).toBe("SUCCEEDED");
    expect(await answersBy(lab.lead, id, "tuned-onnx")).toEqual(answers);
  });
});
