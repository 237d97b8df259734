/** Tables to `\input` into a paper. Each float holds all its notes, as it may be copied alone. */
import { describeProvenance } from "../../core/provenance.ts";
import { notesFor, type Report } from "../../core/reports/report.ts";
import { type Cell, isNumeric, linesOf, rowsOf, type Table } from "../../core/reports/table.ts";
import { ANY_CHARACTER, latexText } from "./latex-text.ts";

const PREAMBLE = String.raw`% Needs \usepackage[T1]{fontenc} and \usepackage{booktabs,graphicx}.`;
/** A float cannot break across pages. */
const ROWS_PER_FLOAT = 14;

function cellText(cell: Cell): string {
  const [text, interval] = linesOf(cell).map((line) => latexText(line ?? ""));
  return interval ? String.raw`\begin{tabular}[t]{@{}r@{}}${text}\\{\scriptsize ${interval}}\end{tabular}` : text;
}

const row = (cells: string[]): string => String.raw`${cells.join(" & ")} \\`;

function float(report: Report, table: Table, rows: Cell[][], isContinued: boolean): string {
  const { title, method, provenance, columns } = table;
  const caption = `${title}${isContinued ? ", continued" : ""}. ${describeProvenance(provenance)} ${method}`;
  return String.raw`\begin{table}[htbp]
\centering
\caption{${latexText(caption)}}
\smallskip
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%
\begin{tabular}{${columns.map((column) => (isNumeric(column) ? "r" : "l")).join("")}}
\toprule
${row(columns.map(({ header }) => latexText(header)))}
\midrule
${rows.map((cells) => row(cells.map(cellText))).join("\n")}
\bottomrule
\end{tabular}}
\par\smallskip
{\raggedright\footnotesize ${notesFor(report, table).map(latexText).join("\\par\n")}\par}
\end{table}`;
}

function floatsOf(report: Report, table: Table): string[] {
  const rows = rowsOf(table);
  return Array.from({ length: Math.ceil(rows.length / ROWS_PER_FLOAT) }, (_, index) =>
    float(report, table, rows.slice(index * ROWS_PER_FLOAT, (index + 1) * ROWS_PER_FLOAT), index > 0),
  );
}

export function writeLatex(report: Report): string {
  const floats = report.tables.flatMap((table) => floatsOf(report, table));
  const head = [`% ${latexText(report.title)}`, PREAMBLE, ANY_CHARACTER].join("\n");
  return `${[head, ...report.paragraphs.map(latexText), ...floats].join("\n\n")}\n`;
}
