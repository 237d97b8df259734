/** The corpora's names for errors, mapped onto ours. */
import { type ErrorType, isErrorType } from "../../core/domains/l2/error-types.ts";

/** In each pattern: ERRANT's types without their M:, R: or U:, then NUCLE's, EFCAMDAT's and REALEC's. The first wins. */
const PATTERNS: [ErrorType, RegExp][] = [
  ["spelling", /^(spell|sp|nsw)$/],
  ["orthography", /^(orth|space|c|as|rs|capitali[sz]ation)$/],
  ["punctuation", /^(punct|contr|pu|ns|(non_)?defining)$/],
  ["article", /^(det|artordet|ar)$|articles|^(art|det|quant)_|^(determiners|quantifiers|demonstrative)$/],
  ["preposition", /^(prep|part|pr)$|^prepositional_|^prepositions$|^trans_(prep|phrasal)$/],
  ["pronoun", /^(pron|pform|pref|pronouns|personal|incoherent_pron)$|_ref(_|$)/],
  ["agreement", /^(verb:sva|sva|ag|agreement_errors|person)$/],
  ["verb", /^(verb:(tense|form|infl)|vt|vm|vform|verbs|conditionals)$|tense|^(voice|modals|verb_)|_in_cond$/],
  ["number", /^(noun:num|nn|pl|si|noun_number|countable_uncountable)$/],
  ["form", /^(morph|noun:(infl|poss)|adj:form|wform|npos|ps|po|possessive|category_confusion)$/],
  ["form", /^(formational_affixes|derivation|suffix|(comparative|superlative)_ad[jv])$/],
  ["order", /^(wo|woinc|woadv|word_order)$/],
  ["linking", /^(conj|trans|co|conjunctions|coherence|lack_of_connective|incoherent_(conj|intro_unit))$/],
  ["choice", /^(noun|verb|adj|adv|wci|wtone|wc|xc|x>>y|ex|ph|word_choice|vocabulary|often_confused)$/],
  ["choice", /^(lex_\w+|choice_synonyms|inappropriate_register|absence_comp_colloc)$/],
  ["structure", /^(v0|srun|smod|spar|sfrag|ssub|rloc-|d|mw|is|tautology|relative_clause)$|^(abs|redundant)|_constr$/],
];

/** Null for a label that names no one kind of error, such as OTHER. */
export function errorTypeOf(label: string): ErrorType | null {
  const name = label.trim().toLowerCase();
  if (isErrorType(name)) return name;
  // A word that is missing or unnecessary was not wrongly chosen.
  if (/^[mu]:(noun|verb|adj|adv)$/.test(name)) return "structure";
  const bare = name.replace(/^[mru]:/, "");
  return PATTERNS.find(([, pattern]) => pattern.test(bare))?.[0] ?? null;
}
