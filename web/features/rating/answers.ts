import type { Scale } from "../../../core/studies/rubric.ts";
import type { Answers } from "./rating-api.ts";

export const NO_ANSWERS: Answers = { scores: [], misleadingSentences: [], comment: "" };

export function scoreOn({ scores }: Answers, { key }: Scale): number | undefined {
  return scores.find(({ scale }) => scale === key)?.value;
}

export function withScore(answers: Answers, { key }: Scale, value: number | undefined): Answers {
  const others = answers.scores.filter(({ scale }) => scale !== key);
  return { ...answers, scores: value === undefined ? others : [...others, { scale: key, value }] };
}

/** Taking the last mark away leaves the scale unanswered: "none is misleading" has to be said. */
export function withMarkToggled(answers: Answers, marking: Scale, sentence: number): Answers {
  const marked = answers.misleadingSentences;
  const misleadingSentences = marked.includes(sentence)
    ? marked.filter((other) => other !== sentence)
    : [...marked, sentence];
  return withScore({ ...answers, misleadingSentences }, marking, misleadingSentences.length > 0 ? 0 : undefined);
}

export function withNoneToggled(answers: Answers, marking: Scale): Answers {
  return withScore({ ...answers, misleadingSentences: [] }, marking, scoreOn(answers, marking) === 1 ? undefined : 1);
}
