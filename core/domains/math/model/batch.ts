import { Bags } from "../../../network/embedding.ts";
import type { Batch } from "../../../network/model.ts";
import { zeros } from "../../../network/tensor.ts";
import { FACTS } from "./facts.ts";
import { type Question, RETRY_FACTS } from "./questions.ts";

/** The score of padding. */
const NEVER = -1e4;

/** Questions padded to the same number of candidates. `isShown` is asked for each word of guidance. */
export function batchOf(questions: Question[], isShown: () => boolean = () => true): Batch {
  const count = questions.length;
  const width = Math.max(1, ...questions.map(({ replies }) => replies.length));
  const inputs = {
    facts: zeros([count, width, FACTS]),
    retryFacts: zeros([count, width, RETRY_FACTS]),
    mask: zeros([count, width, 1]),
    target: zeros([count, width, 1]),
  };
  const [words, wordsAbout] = [new Bags(), new Bags()];
  const fill = (bags: Bags, ids: number[] = []): void => {
    for (const id of ids) if (isShown()) bags.add(id);
    bags.close();
  };
  for (const [row, question] of questions.entries()) {
    const first = row * width;
    if (question.facts) inputs.facts.data.set(question.facts, first * FACTS);
    if (question.retryFacts) inputs.retryFacts.data.set(question.retryFacts, first * RETRY_FACTS);
    if (question.target >= 0) inputs.target.data[first + question.target] = 1 / count;
    inputs.mask.data.fill(NEVER, first + question.replies.length, first + width);
    fill(words, question.words);
    for (let candidate = 0; candidate < width; candidate++) fill(wordsAbout, question.wordsAbout[candidate]);
  }
  const bags = {
    wordTable: { shape: [count, 1], bags: words },
    mentionTable: { shape: [count, width], bags: wordsAbout },
  };
  return { inputs, bags };
}
