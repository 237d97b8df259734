import { join } from "node:path";
import { InputError } from "../../../core/input-error.ts";
import type { Question } from "../../../core/language-models/question.ts";
import { compareTokens, likeliest, nextToken, spellingsOf } from "../../../core/serving/decoding.ts";
import { ChatFormat } from "./chat-format.ts";
import { Decoder } from "./decoder.ts";
import { readLoraMatrices } from "./lora-matrices.ts";

/** An exported model's folder, loaded once, which answers as any adapter of its base model. */
export class LoadedModel {
  private constructor(
    readonly chat: ChatFormat,
    readonly decoder: Decoder,
  ) {}

  static async open(folder: string): Promise<LoadedModel> {
    return new LoadedModel(await ChatFormat.open(folder), await Decoder.open(join(folder, "model.onnx")));
  }

  /** `folder` is a PEFT adapter's, or null for the base model. */
  async adapt(folder: string | null): Promise<void> {
    this.decoder.adapt(folder === null ? {} : await readLoraMatrices(folder, this.decoder.loraShapes));
  }

  /** In the order asked, though it works in the order that reuses most of each prompt. */
  async answerAll(questions: Question[], progress: (fraction: number) => Promise<void>): Promise<string[]> {
    const prompts = questions.map(({ messages }) => this.chat.prompt(messages));
    const { contextTokens } = this.chat.settings;
    const long = prompts.find(({ length }) => length > contextTokens);
    if (long) throw new InputError(`A prompt has ${long.length} tokens, and the model takes ${contextTokens}.`);

    const order = [...prompts.keys()].sort((one, other) => compareTokens(prompts[one], prompts[other]));
    const answers: string[] = [];
    for (const [done, index] of order.entries()) {
      const [prompt, question] = [prompts[index], questions[index]];
      answers[index] = await (question.choices ? this.choose(prompt, question.choices) : this.write(prompt, question));
      await progress((done + 1) / order.length);
    }
    return answers;
  }

  private async choose(prompt: number[], choices: string[]): Promise<string> {
    const logits = await this.decoder.logitsAfter(prompt);
    const scoreOf = (spelling: string): number => {
      const tokens = this.chat.encode(spelling);
      return tokens.length === 1 ? logits[tokens[0]] : Number.NEGATIVE_INFINITY;
    };
    return choices[likeliest(choices.map((choice) => Math.max(...spellingsOf(choice).map(scoreOf))))];
  }

  private async write(prompt: number[], { maxTokens, repetitionPenalty }: Question): Promise<string> {
    const tokens = [...prompt];
    const seen = new Set(prompt);
    while (tokens.length < prompt.length + maxTokens) {
      const token = nextToken(await this.decoder.logitsAfter(tokens), seen, repetitionPenalty);
      if (this.chat.settings.endTokens.includes(token)) break;
      tokens.push(token);
      seen.add(token);
    }
    return this.chat.decode(tokens.slice(prompt.length));
  }
}
