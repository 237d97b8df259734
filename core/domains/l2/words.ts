/** Python's Unicode `\w`: letters, numbers and the underscore, but no combining marks. So "don't" is two words. */
const WORD = /[\p{L}\p{N}_]+/gu;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Whether the words of `phrase` stand together in `text`, whatever their case. */
export function hasWords(text: string, phrase: string): boolean {
  const spaced = (words: string): string => ` ${wordsOf(words.toLowerCase()).join(" ")} `;
  return spaced(text).includes(spaced(phrase));
}
