/** Finds the columns that a caller wants among the names that a file gives them. */
import { InputError, quote } from "../../core/input-error.ts";

export interface Column {
  /**
   * Other names for it, the likeliest first. Where a file has several, the earliest is read.
   * Its own name comes before them all, unless it is listed among them.
   */
  aliases?: string[];
  /** The header that a user chose for it, which outranks every other name. */
  chosen?: string;
  /** A file without it is refused. */
  required?: boolean;
}
export type Columns<Key extends string> = Record<Key, Column>;

/** Where in a row each column stands. */
export type Layout<Key extends string> = Map<Key, number>;

/** A header stands within this many rows of the top. */
export const HEADER_ROWS = 50;
const MAX_NAMES_SHOWN = 30;

/** "Wrong Move", "wrong_move" and "wrongMove" are one name. */
export function simplify(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

function listed<Key extends string>(columns: Columns<Key>): [Key, Column][] {
  return Object.entries(columns) as [Key, Column][];
}

/** No cell serves two columns: a user's choices claim theirs first, then exact names, loose spellings and aliases. */
export function match<Key extends string>(header: string[], columns: Columns<Key>): Layout<Key> {
  const layout: Layout<Key> = new Map();
  const unclaimed: (string | null)[] = header.map((name) => simplify(name) || null);
  const taken = new Set<number>();
  const claim = (key: Key, index: number): void => {
    if (index < 0 || layout.has(key) || taken.has(index)) return;
    layout.set(key, index);
    taken.add(index);
    unclaimed[index] = null;
  };
  const claimAll = (names: [Key, string][]): void => {
    for (const [key, name] of names) claim(key, header.indexOf(name));
    for (const [key, name] of names) claim(key, unclaimed.indexOf(simplify(name)));
  };
  claimAll(listed(columns).flatMap(([key, { chosen }]) => (chosen ? [[key, chosen]] : [])));
  claimAll(listed(columns).flatMap(([key, { aliases }]) => (aliases?.includes(key) ? [] : [[key, key]])));
  for (const [key, { aliases = [] }] of listed(columns)) {
    for (const alias of aliases) claim(key, unclaimed.indexOf(simplify(alias)));
  }
  return layout;
}

/** The first of the candidates that names the most columns. */
export function likeliest<Candidate>(
  candidates: Candidate[],
  namesOf: (candidate: Candidate) => string[],
  columns: Columns<string>,
): Candidate {
  const scores = candidates.map((candidate) => {
    const names = namesOf(candidate);
    // Where none names any, the widest makes the most helpful message.
    return match(names, columns).size + 1 - 1 / (1 + names.filter((name) => name.trim()).length);
  });
  return candidates[scores.indexOf(Math.max(...scores))];
}

/** The row that is the header, among a table's first. Those above it are titles and notes. */
export function findHeader(rows: string[][], columns: Columns<string>): string[] {
  return likeliest(rows.slice(0, HEADER_ROWS), (row) => row, columns) ?? [];
}

export function layOut<Key extends string>(place: string, header: string[], columns: Columns<Key>): Layout<Key> {
  const layout = match(header, columns);
  const missing = listed(columns).filter(([key, { required }]) => required && !layout.has(key));
  if (missing.length > 0) {
    const wanted = missing.map(([key, { aliases = [] }]) => {
      const others = aliases.filter((alias) => simplify(alias) !== simplify(key));
      return others.length > 0 ? `${key} (or ${others.join(", ")})` : key;
    });
    const found = header.filter((name) => name.trim()).map(quote);
    const shown = found.length > MAX_NAMES_SHOWN ? [...found.slice(0, MAX_NAMES_SHOWN), "…"] : found;
    throw new InputError(`${place}: no column named ${wanted.join("; ")}. Found ${shown.join(", ") || "none"}`);
  }
  const claimed = new Set(layout.values());
  for (const [key, index] of layout) {
    const title = header[index];
    const isTwin = (name: string): boolean => (title === key ? name === title : simplify(name) === simplify(title));
    if (header.some((name, other) => !claimed.has(other) && isTwin(name))) {
      throw new InputError(`${place}: two columns are named ${quote(title)}`);
    }
  }
  return layout;
}
