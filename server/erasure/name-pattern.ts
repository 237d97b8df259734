const LEAST_CHARACTERS = 4;

export interface NamePattern {
  /** The name as a whole word, in any case. An underscore ends a word, as it does in a file's name. */
  inText: RegExp;
  /** For PostgreSQL, which may know the case of ASCII alone. It matches more, in text or in JSON. */
  inSql: string;
}

function spelled(character: string): string {
  const cases = [...new Set([character, character.toLowerCase(), character.toUpperCase()])];
  return /[\p{L}\p{N}]/u.test(character) ? `(${cases.join("|")})` : ".{1,6}";
}

/** Null for a name such as "12" or "s1", which cannot be told from other text. */
export function patternOf(name: string): NamePattern | null {
  const plain = name.normalize().trim().replace(/\s+/g, " ");
  if (plain.length < LEAST_CHARACTERS || !/\p{L}/u.test(plain)) return null;
  const literal = plain.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", "[\\s_]+");
  return {
    inText: new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, "giu"),
    inSql: [...plain].map(spelled).join(""),
  };
}

export const occursIn = (text: string, { inText }: NamePattern): boolean => text.search(inText) >= 0;
