import { PassThrough } from "node:stream";
import type { JobContext } from "../job-context.ts";
import { fetchAdapter } from "./adapter-folder.ts";
import type { Answerer } from "./answerer.ts";
import { newFolder, removeFolder } from "./scratch.ts";
import { runTrainer } from "./trainer-process.ts";

export async function openTorch(baseModel: string, context: JobContext): Promise<Answerer> {
  const folder = await newFolder();
  const stdin = new PassThrough();
  const events = runTrainer<{ event: "answers"; texts: string[] }>(context, "answer", { baseModel }, { stdin });
  let fetched: string | undefined;

  return {
    async answer(adapter, questions, progress) {
      if (adapter && adapter.id !== fetched) await fetchAdapter(context, adapter, folder);
      fetched = adapter?.id;
      stdin.write(`${JSON.stringify({ adapter: adapter && folder, questions })}\n`);
      const answers: string[] = [];
      while (answers.length < questions.length) {
        const { value } = await events.next();
        if (!value) throw new Error("The trainer ended before it had answered.");
        answers.push(...value.texts);
        await progress(answers.length / questions.length);
      }
      return answers;
    },

    async close() {
      await events.return();
      await removeFolder(folder);
    },
  };
}
