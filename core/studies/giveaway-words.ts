/** Words and markup that give a response away even if they stand in only one. */
import type { Giveaway, GuidanceItem, ShownText } from "./giveaway.ts";

interface Telltale {
  kind: Giveaway["kind"];
  pattern: RegExp;
  /** Completes "… contains". */
  what: string;
}

function anyOf(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

const MODES = "(?:error[ _-]?remediation|socratic|strategic|comparative)";

const MODEL_NAME: Telltale = {
  kind: "MODEL_NAME",
  what: "the name of a model or its maker",
  pattern: anyOf(
    "i",
    /\b(?:(?:chat)?gpt|claude|gemini|gemma|llama|qwen|mi[sx]tral|deepseek|grok|copilot)(?:-?\d[\d.]{0,4}o?)?\b/,
    /\b(?:openai|anthropic|deepmind|alibaba cloud|meta ai|phi-\d)\b/,
  ),
};

const TELLTALES: Telltale[] = [
  MODEL_NAME,
  {
    kind: "MODEL_NAME",
    what: "a model speaking of itself",
    pattern:
      /\b(?:as|I am|I['’]m) an? (?:AI|artificial intelligence|(?:large )?language model)\b|\bmy training data\b/i,
  },
  {
    kind: "MODE_TAG",
    what: "a mode tag",
    pattern: anyOf(
      "im",
      new RegExp(String.raw`[[<(] ?${MODES}(?: mode)? ?[\]>)]`),
      new RegExp(String.raw`\b(?:mode|style)[*"]{0,2} ?[:=][ *"]{0,4}${MODES}\b`),
      new RegExp(`^[#* ]{0,6}${MODES} (?:mode|guidance)[* ]{0,3}(?::|$)`),
      /^[[*# ]{0,6}mode\*{0,2} ?[:=][ *]{0,4}[\w-]+|\[mode ?[:=][^\]\n]{1,40}\]|<\/?mode>/,
    ),
  },
  {
    kind: "MARKUP",
    what: "the tags of a model's reasoning",
    pattern: /<\/?(?:think|thinking|thought|reasoning|scratchpad|answer|instruction(?:_san|_uci)?)>/i,
  },
  {
    kind: "MARKUP",
    what: "chat markup",
    pattern:
      /<[|｜][^|｜\n]{1,30}[|｜]>|\[\/?INST\]|<<\/?SYS>>|<\/s>|<(?:start|end)_of_turn>|^[# ]{0,5}(?:assistant|system|user):/im,
  },
];

/** Names that a tutor might write with no thought of a condition: short ones, numbers, and plain words of chess. */
const ORDINARY_NAME = new RegExp(
  `^(?:.{1,2}|[\\d.]+|(?:${`control base basic best better simple short long full main new old first second third none ours
    other original default standard plain direct strong weak good bad white black coach tutor teacher student human
    expert master engine model test hint hints guidance question questions strategic strategy tactical tactics positional
    comparative attack defence defense active passive random reference answer plan one two three`
    .split(/\s+/)
    .join("|")}))$`,
  "i",
);
const LAST_LETTER = /(?:^|\s)\p{L}$/u;
const LABEL = "(?:[Cc]ondition|[Tt]utor|[Mm]odel|[Ss]ystem|[Gg]roup|[Aa]rm)";

/** An ordinary name counts only where it is used as a label: "Tutor B", "[control]", "the control condition". */
function nameOf(condition: string): Telltale {
  // A letter that ends a name counts only as a capital: "tutor a student" names neither "A" nor "Tutor A".
  const name = condition
    .trim()
    .replace(LAST_LETTER, (letter) => letter.toUpperCase())
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/[\s_-]+/g, "[\\s_-]?");
  const hasLetter = LAST_LETTER.test(condition.trim());
  const forms = ORDINARY_NAME.test(condition.trim())
    ? `${LABEL}:? ${name}|\\[${name}\\]${hasLetter ? "" : `|${name} (?:condition|arm)`}`
    : name;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${forms})(?![\\p{L}\\p{N}])`, hasLetter ? "u" : "iu");
  return { kind: "CONDITION_NAME", pattern, what: `the name of the condition "${condition}"` };
}

export function findInResponses(condition: string, items: GuidanceItem[]): Giveaway[] {
  const found: Giveaway[] = [];
  for (const { kind, pattern, what } of [nameOf(condition), ...TELLTALES]) {
    const having = items.filter(({ guidance }) => pattern.test(guidance));
    const excerpt = pattern.exec(having[0]?.guidance ?? "")?.[0].trim();
    if (!excerpt) continue;
    const itemIds = having.map(({ id }) => id);
    // A condition that is named after its model would be reported twice for one word.
    if (found.some((other) => other.excerpt.includes(excerpt) && other.itemIds.length === having.length)) continue;
    const contain = having.length === 1 ? "contains" : "contain";
    const explanation = `${having.length} of ${items.length} responses of "${condition}" ${contain} ${what}.`;
    found.push({ kind, condition, excerpt, explanation, itemIds });
  }
  return found;
}

export function findInShownText({ where, text }: ShownText, conditions: string[]): Giveaway[] {
  const found: Giveaway[] = [];
  for (const { kind, pattern, what } of [...conditions.map(nameOf), MODEL_NAME]) {
    const excerpt = pattern.exec(text)?.[0];
    if (!excerpt || found.some((other) => other.excerpt.includes(excerpt))) continue;
    found.push({
      kind,
      condition: null,
      excerpt,
      explanation: `Every annotator sees ${what} in ${where}.`,
      itemIds: [],
    });
  }
  return found;
}
