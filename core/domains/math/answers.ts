/** When two written answers are the same, and what they are worth as numbers. */
import type { Option } from "./problem.ts";

const GROUPED = /^[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$/;
const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?$/;
const FRACTION = /^(-?)(?:(\d+) )?(\d+)\/(\d+)$/;

/** Evens out case, spacing and the spelling of a decimal. 2/4 and 1/2 stay apart, since a question may be about that. */
export function plainAnswer(text: string): string {
  const compact = text
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/\s+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
  const decimal = DECIMAL.exec(GROUPED.test(compact) ? compact.replace(/[, ]/g, "") : compact);
  if (!decimal) return compact;
  const [, sign, whole, fraction = ""] = decimal;
  const places = fraction.slice(0, fraction.split("").findLastIndex((digit) => digit !== "0") + 1);
  const digits = (whole.replace(/^0+/, "") || "0") + (places && `.${places}`);
  return sign === "-" && digits !== "0" ? `-${digits}` : digits;
}

/** Of a decimal, a fraction or a mixed number. Anything else is NaN. */
export function numericValue(text: string): number {
  const plain = plainAnswer(text);
  if (DECIMAL.test(plain)) return Number(plain);
  const [, sign, whole = "0", above, below] = FRACTION.exec(plain) ?? [];
  return Number(below) > 0 ? (sign ? -1 : 1) * (Number(whole) + Number(above) / Number(below)) : Number.NaN;
}

/** Names an option whatever its letter, since each record may letter a question's options anew. */
export function choiceOf({ letter, text }: Option): string {
  return text ? plainAnswer(text) : letter;
}

/** The same for an answer, which is an option's letter or free text. */
export function choiceNamed(answer: string, options: Option[]): string {
  const option = options.find(({ letter }) => letter === answer);
  return option ? choiceOf(option) : plainAnswer(answer);
}
