import { ERROR_TYPES, type ErrorType } from "./error-types.ts";
import { hasWords } from "./words.ts";

export const MODES = ["point", "rule"] as const;
type Mode = (typeof MODES)[number];

const UNTYPED = {
  name: "wording",
  rule: "Wording must follow standard English usage. Reread your sentence, asking how fluent writers would put things.",
};

/** Written from the error's type alone. The correction only decides whether the wording happens to contain it. */
export function guidanceFor(
  mode: Mode,
  type: ErrorType | null,
  correction: string,
): { guidance: string; statesAnswer: boolean } {
  const { name, rule } = type ? ERROR_TYPES[type] : UNTYPED;
  const guidance = mode === "point" ? `Error type: ${name}.` : rule;
  return { guidance, statesAnswer: hasWords(guidance, correction) };
}
