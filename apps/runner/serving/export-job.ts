import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { ChatMessage } from "../../../core/chat.ts";
import { InputError } from "../../../core/input-error.ts";
import type { ExportOnnxInput, ExportOnnxResult } from "../../../core/serving/onnx-model.ts";
import type { JobContext } from "../job-context.ts";
import { withFolder } from "../language-model/scratch.ts";
import { runTrainer } from "../language-model/trainer-process.ts";
import { LoadedModel } from "./loaded-model.ts";

/** It has what tokenizers most often split differently: digits, runs of white space, contractions, accents. */
const PROBE: ChatMessage[] = [
  { role: "user", content: "Position: r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3\n\nYour move?" },
  { role: "assistant", content: "f1b5" },
  { role: "user", content: "It's 12.5% of 1,024 ≈ ½ × 256.  \n\tI'LL write: cafe\u0301, naïve, 学生 🙂 " },
];
/** Of the largest logit. The order of float32 sums makes a hundredth of this. */
const TOLERANCE = 1e-3;

/** What transformers makes of the probe. */
interface Reference {
  event: "reference";
  tokens: number[];
  logits: number[];
}

/** A model that only looks like one that we know must not be stored, to answer wrongly later. */
async function verify(folder: string, reference: Reference, baseModel: string, context: JobContext): Promise<void> {
  const { chat, decoder } = await LoadedModel.open(folder);
  try {
    if (chat.prompt(PROBE).join() !== reference.tokens.join()) {
      throw new InputError(`The tokenizer or chat template of ${baseModel} gives other tokens in JavaScript.`);
    }
    const logits = await decoder.logitsAfter(reference.tokens);
    const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const error = largest(reference.logits.map((logit, token) => logit - logits[token]));
    const finding = `On a probe, the logits are within ${error.toPrecision(2)} of PyTorch's.`;
    if (!(error <= TOLERANCE * largest(reference.logits)))
      throw new InputError(`The export is not faithful. ${finding}`);
    context.log(finding);
  } finally {
    await decoder.close();
  }
}

export function exportOnnx({ baseModel }: ExportOnnxInput, context: JobContext): Promise<ExportOnnxResult> {
  return withFolder(async (folder) => {
    await context.progress(0, `Converting ${baseModel}`);
    let reference: Reference | undefined;
    for await (const event of runTrainer<Reference>(context, "export_onnx", { baseModel, folder, probe: PROBE })) {
      reference = event;
    }
    if (!reference) throw new Error("The export ended without a result.");
    await context.progress(0.5, "Comparing it with PyTorch");
    await verify(folder, reference, baseModel, context);

    const names = (await readdir(folder)).sort();
    const files: ExportOnnxResult["files"] = [];
    for (const name of names) {
      await context.progress(0.6 + (0.4 * files.length) / names.length, `Storing ${name}`);
      files.push({ name, file: await context.write(createReadStream(join(folder, name))) });
    }
    return { files };
  });
}
