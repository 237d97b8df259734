/** Greedy decoding's choices, made as transformers makes them. */

/** The first of the largest. */
export function likeliest(scores: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
  return best;
}

/** Each token that has been seen, in the prompt or the answer, is penalised once. Changes `logits`. */
export function nextToken(logits: Float32Array, seen: Set<number>, repetitionPenalty: number): number {
  const penalty = Math.fround(repetitionPenalty);
  for (const token of seen) logits[token] = logits[token] < 0 ? logits[token] * penalty : logits[token] / penalty;
  return likeliest(logits);
}

export function sharedPrefix(one: number[], other: number[]): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** As in a dictionary, which puts the prompts that share most next to each other. */
export function compareTokens(one: number[], other: number[]): number {
  const at = sharedPrefix(one, other);
  return (one[at] ?? -1) - (other[at] ?? -1);
}

/** A tokenizer may have one token for a choice at the start of a line, and another for it after a space. */
export const spellingsOf = (choice: string): string[] => [choice, ` ${choice}`];
