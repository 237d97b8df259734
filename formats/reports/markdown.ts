/** GitHub's Markdown. */
import { describeProvenance } from "../../core/provenance.ts";
import type { Report } from "../../core/reports/report.ts";
import { type Cell, isNumeric, linesOf, rowsOf, type Table } from "../../core/reports/table.ts";

/** Markup anywhere, what starts a list or a rule at the start of a line, and what makes a bare address a link. */
const MARKUP = /[\\`*_[\]<>|&~#$@]|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./gi;

function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(MARKUP, "\\$&");
}

function cellText(cell: Cell): string {
  const [text, interval] = linesOf(cell);
  return escaped(interval ? `${text} (${interval})` : text);
}

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
const list = (notes: string[]): string => notes.map((note) => `- ${escaped(note)}`).join("\n");

function tableBlocks(table: Table): string[] {
  const { title, method, provenance, notes, columns } = table;
  const grid = [
    columns.map(({ header }) => escaped(header)),
    columns.map((column) => (isNumeric(column) ? "--:" : "---")),
    ...rowsOf(table).map((cells) => cells.map(cellText)),
  ];
  const caption = escaped(`${describeProvenance(provenance)} ${method}`);
  return [`## ${escaped(title)}`, caption, grid.map(row).join("\n"), list(notes)];
}

export function writeMarkdown({ title, paragraphs, notes, tables }: Report): string {
  const blocks = [`# ${escaped(title)}`, ...paragraphs.map(escaped), list(notes), ...tables.flatMap(tableBlocks)];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
