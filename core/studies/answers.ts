import { rangeOf, type Scale, type Scores } from "./rubric.ts";

/** What a rater says of one item. A draft may lack scores. */
export interface Answers {
  scores: Scores;
  /** Indexes into the item's sentences. */
  misleadingSentences: number[];
  comment: string;
}

export function faultInDraft(
  { scores, misleadingSentences }: Answers,
  rubric: Scale[],
  sentences: number,
): string | null {
  for (const [key, value] of Object.entries(scores)) {
    const scale = rubric.find((each) => each.key === key);
    if (!scale) return `The rubric has no scale "${key}".`;
    const [min, max] = rangeOf(scale);
    if (value < min || value > max) return `${scale.name} must be from ${min} to ${max}.`;
  }
  return misleadingSentences.some((index) => index < 0 || index >= sentences) ? "There is no such sentence." : null;
}

export function faultInRating(answers: Answers, rubric: Scale[], sentences: number): string | null {
  const unanswered = rubric.find(({ key }) => !Object.hasOwn(answers.scores, key));
  if (unanswered) return `${unanswered.name} has no answer.`;
  const marking = rubric.find(({ kind }) => kind === "MARKING");
  if (marking && (answers.scores[marking.key] === 0) !== answers.misleadingSentences.length > 0) {
    return `${marking.name} must be 0 if a sentence is marked, and otherwise 1.`;
  }
  return faultInDraft(answers, rubric, sentences);
}
