import type { Range } from "./essay.ts";

/** For each offset in Unicode characters, as Python counts them, the index in the string. An emoji takes two. */
export function stringIndexes(text: string): number[] {
  const indexes = [0];
  for (const character of text) indexes.push(indexes[indexes.length - 1] + character.length);
  return indexes;
}

/** Widens a range that starts or ends between two letters. */
export function wholeWords(text: string, { start, end }: Range): Range {
  const isInsideWord = (index: number): boolean => index > 0 && /^\p{L}{2}$/u.test(text.slice(index - 1, index + 1));
  const whole = { start, end };
  while (isInsideWord(whole.start)) whole.start--;
  while (isInsideWord(whole.end)) whole.end++;
  return whole;
}

/** Whether the text at an edit's offsets is what its file says is there, apart from spacing. */
export function sameWords(found: string, expected: string): boolean {
  const squeezed = (words: string): string => words.replace(/\s+/g, " ").trim();
  return squeezed(found) === squeezed(expected);
}
