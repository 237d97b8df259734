import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { OnnxModelSpec } from "../../../core/serving/onnx-model.ts";
import type { JobContext } from "../job-context.ts";
import { fetchAdapter } from "../language-model/adapter-folder.ts";
import type { Answerer } from "../language-model/answerer.ts";
import { withFolder } from "../language-model/scratch.ts";
import { LoadedModel } from "./loaded-model.ts";

export async function openOnnx({ baseModel, files }: OnnxModelSpec, context: JobContext): Promise<Answerer> {
  // The folder can go at once, since mapped files outlive their names.
  const model = await withFolder(async (folder) => {
    for (const { name, file } of files) await pipeline(context.read(file), createWriteStream(join(folder, name)));
    return LoadedModel.open(folder);
  });
  context.log(`Loaded ${baseModel} on ONNX Runtime.`);

  const adapt = (adapter: FileRef): Promise<void> =>
    withFolder(async (folder) => {
      await fetchAdapter(context, adapter, folder);
      await model.adapt(folder);
    });
  let loaded: string | undefined;
  return {
    async answer(adapter, questions, progress) {
      if (adapter?.sha256 !== loaded) await (adapter ? adapt(adapter) : model.adapt(null));
      loaded = adapter?.sha256;
      return model.answerAll(questions, progress);
    },
    close: () => model.decoder.close(),
  };
}
