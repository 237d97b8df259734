/** The names of a log's items and skills, which do not depend on the order of its rows. */
import type { LogGathering } from "./gather.ts";

const NO_SKILL = "(no skill)";

/** Unlike `localeCompare`, the same on every machine. */
export const byName = (one: string, other: string): number => Number(one > other) - Number(one < other);

/** Each once, with "q9" before "q10". */
function inOrder(names: Iterable<string>): string[] {
  return [...new Set(names)]
    .map((name) => ({ name, key: name.replace(/\d+/g, (digits) => digits.padStart(12, "0")) }))
    .sort((one, other) => byName(one.key, other.key) || byName(one.name, other.name))
    .map(({ name }) => name);
}

/** Renumbers a column by name, and returns the names that the histories use. */
export function renumber(column: number[], histories: number[][], nameOf: (place: number) => string): string[] {
  const used = new Map<number, string>();
  for (const rows of histories) {
    for (const row of rows) if (!used.has(column[row])) used.set(column[row], nameOf(column[row]));
  }
  const names = inOrder(used.values());
  const placeOf = new Map(names.map((name, place) => [name, place]));
  const renumbered = new Map([...used].map(([place, name]) => [place, placeOf.get(name)]));
  for (const rows of histories) for (const row of rows) column[row] = renumbered.get(column[row]) ?? 0;
  return names;
}

/** "Area" and "area." are one skill. Other punctuation counts, as "x+a" and "x-a" are two. */
const plainSkill = (name: string): string =>
  name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");

/** From a place among the lists of skills to the one name that joins them. */
export function skillNamer({ skillLists, subjects }: LogGathering): (place: number) => string {
  const written = inOrder(skillLists.flat()).reverse();
  const spellings = new Map(written.map((skill) => [plainSkill(skill), subjects.get(skill) ?? skill]));
  return (place) =>
    inOrder(skillLists[place].map((skill) => spellings.get(plainSkill(skill)) ?? skill)).join(" + ") || NO_SKILL;
}
