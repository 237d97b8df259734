/** Any text as LaTeX that prints it, under pdfLaTeX as well as the Unicode engines. */

/** pdfLaTeX stops at a character that its fonts lack, so it is given the code point to print. */
export const ANY_CHARACTER = String.raw`\providecommand{\anycharacter}[2]{\ifdefined\Umathchar#1\else{[U+#2]}\fi}`;

const COMMANDS: Record<string, string> = {
  "\\": "textbackslash",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "<": "textless",
  ">": "textgreater",
  "|": "textbar",
  '"': "textquotedbl",
  "`": "textasciigrave",
  "–": "textendash",
  "—": "textemdash",
  "‘": "textquoteleft",
  "’": "textquoteright",
  "“": "textquotedblleft",
  "”": "textquotedblright",
  "…": "textellipsis",
};
const MATH: Record<string, string> = { "−": "-", "≤": "\\leq", "≥": "\\geq", "≈": "\\approx", "→": "\\rightarrow" };

/** ASCII, Latin-1 and Latin Extended-A, less the letters that the T1 fonts do not have. */
const IN_EVERY_ENGINE = /(?![ĦħĸĿŀŉŦŧſ])[ -~¡-ſ]/u;

function escapedCharacter(character: string): string {
  if ("#$%&_{}".includes(character)) return `\\${character}`;
  // After `\\` or a rule, these would be read as its option.
  if ("[]*".includes(character)) return `{${character}}`;
  if (character in COMMANDS) return `\\${COMMANDS[character]}{}`;
  if (character in MATH) return `\\ensuremath{${MATH[character]}}`;
  if (IN_EVERY_ENGINE.test(character)) return character;
  return `\\anycharacter{${character}}{${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}}`;
}

export function latexText(text: string): string {
  const line = text
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  // Doubled, these would join into a dash or a quotation mark.
  return line.replace(/./gu, escapedCharacter).replace(/([-',])(?=\1)/g, "$1{}");
}
