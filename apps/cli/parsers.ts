/** Option parsers. What they refuse is wrong usage, and exits with 2. */
import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(min: number, max = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function positiveAmount(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give an amount above 0, such as 2.50.");
}

export function httpOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url.origin;
  throw new InvalidArgumentError("Give an address with no path, such as https://lab.example.org.");
}

const ROLES = ["lead", "viewer", "annotator"];

export const roleOption = (fallback: string): Option =>
  new Option("--role <role>", "what it may do").choices(ROLES).default(fallback);
