/**
 * The kinds of error that guidance speaks of. The wording gives no examples and few small words, since "the" or
 * "in" is so often the very correction.
 */
export const ERROR_TYPES = {
  spelling: {
    name: "spelling",
    rule: "Every word keeps one standard spelling, whatever its sound suggests. Check each letter.",
  },
  orthography: {
    name: "capitals or spacing",
    rule: "Capital letters open sentences, names, titles. One pronoun always takes one too. Spaces separate words.",
  },
  punctuation: {
    name: "punctuation",
    rule: "Punctuation shows sentence ends, clause boundaries, asides, dropped letters.",
  },
  article: {
    name: "articles or determiners",
    rule: "Singular countable nouns need determiners. Choose by asking whether your reader already knows which thing you mean. General plurals need none.",
  },
  preposition: {
    name: "prepositions",
    rule: "Many verbs, nouns, adjectives govern one fixed preposition, others none. Place, time, direction take different ones.",
  },
  pronoun: {
    name: "pronouns",
    rule: "Pronouns must point clearly toward one noun, matching person, number, gender. Case follows role.",
  },
  verb: {
    name: "verb tense or form",
    rule: "Tense shows when something happens, whether finished or ongoing. Auxiliaries decide which verb form follows them.",
  },
  agreement: {
    name: "agreement",
    rule: "Verbs match subjects: singular goes alongside singular, plural alongside plural. First find your subject.",
  },
  number: {
    name: "singular or plural",
    rule: "Countable nouns show whether you mean one thing or several. Uncountable nouns never change.",
  },
  form: {
    name: "word form",
    rule: "Endings show what job each word does: naming, describing, comparing, owning. Pick endings accordingly.",
  },
  choice: {
    name: "word choice",
    rule: "Similar words rarely swap freely. Each must suit your meaning, your tone, neighbouring words.",
  },
  order: {
    name: "word order",
    rule: "Statements run subject, verb, object. Questions put auxiliaries first. Adjectives precede nouns.",
  },
  linking: {
    name: "linking ideas",
    rule: "Linking words must show how ideas relate: addition, contrast, cause, result. One link per joint suffices.",
  },
  structure: {
    name: "sentence structure",
    rule: "Clauses need subject, verb, any complements, each exactly once.",
  },
};
export type ErrorType = keyof typeof ERROR_TYPES;

export function isErrorType(label: string | null | undefined): label is ErrorType {
  return Object.hasOwn(ERROR_TYPES, label ?? "");
}
