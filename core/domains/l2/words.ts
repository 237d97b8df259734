/** Python's Unicode `\w`: letters, numbers and the underscore, but no combining marks. So "don't" is two words. */
const WORD = /[\p{L}\p{N}_]+/gu;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}
