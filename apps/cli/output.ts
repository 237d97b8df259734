import { stripVTControlCharacters } from "node:util";
import Table from "cli-table3";

/** Names come from users' files, and must not be able to steer the terminal. */
export const printable = (text: string): string => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");

export function print(json: boolean | undefined, document: unknown, text: () => string): void {
  console.log(json ? JSON.stringify(document, null, 2) : printable(text()));
}

export function table(head: string[], rows: (string | number)[][]): string {
  const grid = new Table({ head, style: { head: [], border: [], compact: true } });
  grid.push(...rows);
  return grid.toString();
}
