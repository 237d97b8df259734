import { PassThrough } from "node:stream";
import type { JobContext } from "../job-context.ts";
import { fetchAdapter } from "./adapter-folder.ts";
import type { Answerer } from "./answerer.ts";
import { newFolder, removeFolder } from "./scratch.ts";
import { runTrainer } from "./trainer-process.ts";

type Asking = Parameters<Answerer["answer"]>;

interface Answers {
  texts: string[];
  /** For each question, the mean of the last hidden layer over its last turn. */
  states: number[][];
}

interface TorchAnswerer extends Answerer {
  answerWithStates(...asking: Asking): Promise<Answers>;
}

export async function openTorch(baseModel: string, context: Pick<JobContext, "read" | "log">): Promise<TorchAnswerer> {
  const folder = await newFolder();
  const stdin = new PassThrough();
  const events = runTrainer<{ event: "answers" } & Answers>(context, "answer", { baseModel }, { stdin });
  let fetched: string | undefined;

  async function ask([adapter, questions, progress]: Asking, withStates: boolean): Promise<Answers> {
    if (adapter && adapter.id !== fetched) await fetchAdapter(context, adapter, folder);
    fetched = adapter?.id;
    stdin.write(`${JSON.stringify({ adapter: adapter && folder, questions, withStates })}\n`);
    const answers: Answers = { texts: [], states: [] };
    while (answers.texts.length < questions.length) {
      const { value } = await events.next();
      if (!value) throw new Error("The trainer ended before it had answered.");
      answers.texts.push(...value.texts);
      answers.states.push(...value.states);
      await progress(answers.texts.length / questions.length);
    }
    return answers;
  }

  return {
    answer: async (...asking) => (await ask(asking, false)).texts,
    answerWithStates: (...asking) => ask(asking, true),
    async close() {
      await events.return();
      await removeFolder(folder);
    },
  };
}
