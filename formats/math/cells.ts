/** The cells that answer tables and answer logs read alike. */
import { quote } from "../../core/input-error.ts";
import { MISSING, type Row } from "../tables/row.ts";

export const MAX_NAME_CHARACTERS = 200;

const FULL_CREDIT = /^(1([.,]0*)?(e\+0+)?|100 ?%|true|t|yes|y|correct|right|wahr|vrai|verdadero)$/i;
const NO_CREDIT = /^(0([.,]0*)?(e\+0+)?|[.,]0+|00? ?%|-1?|false|f|no|n|incorrect|wrong|hint|falsch|faux|falso)$/i;
const PART_CREDIT = /^(0?[.,]\d+(e\+0+)?|\d([.,]\d+)?e-\d+|\d\d?([.,]\d+)? ?%)$/i;

export function overLimit(limit: number, things: string): string {
  return `over ${limit.toLocaleString("en")} ${things}, the limit for one import`;
}

export function present<Key extends string>(row: Row<Key>, key: Key, maxCharacters?: number): string | null {
  const text = row.optional(key, maxCharacters);
  // "Nan" and "Na" are names.
  const isMissing = text === null || (MISSING.test(text) && !/^Nan?$/.test(text));
  return isMissing ? null : text.normalize();
}

/** pandas writes 12 as 12.0 in a column that has a gap, and as 12 in the next file. */
export function idOf(cell: string): string {
  return cell.endsWith(".0") ? cell.replace(/^(\d+)\.0$/, "$1") : cell;
}

/** A comma parts skills only in a bracketed list, because names have commas in them. */
export function skillsOf(cell: string | null): string[] {
  if (cell === null) return [];
  const names = /^\[.*\]$/s.test(cell) ? cell.slice(1, -1).split(",") : cell.split(/[;|]|~~/);
  return names.map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);
}

export function creditOf<Key extends string>(row: Row<Key | "correct">): "full" | "part" | "none" | null {
  const mark = present(row, "correct");
  if (mark === null) return null;
  if (FULL_CREDIT.test(mark)) return "full";
  if (NO_CREDIT.test(mark)) return "none";
  const advice = "Write 1 or 0. If this column holds the right answer, map it to key";
  return PART_CREDIT.test(mark) ? "part" : row.refuse(`correct is ${quote(mark)}. ${advice}`);
}
