/** One file that runs nothing and fetches nothing. */
import { escapeUTF8 as escaped } from "entities";
import { describeProvenance, type Provenance } from "../../core/provenance.ts";
import type { Chart, Report, ReportDocument } from "../../core/reports/report.ts";
import { type Cell, isNumeric, linesOf, rowsOf, type Table } from "../../core/reports/table.ts";
import { draw, legendOf } from "./draw.ts";
import { STYLE } from "./html-style.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

function each<Item>(items: Item[], markup: (item: Item, index: number) => string): string {
  return items.map(markup).join("\n");
}

function notesList(notes: string[]): string {
  return notes.length === 0 ? "" : `<ul class="notes">${each(notes, (note) => `<li>${escaped(note)}</li>`)}</ul>`;
}

function heading(title: string, provenance: Provenance[], method: string): string {
  return `<h3>${escaped(title)}</h3><p class="method"><b>${describeProvenance(provenance)}</b> ${escaped(method)}</p>`;
}

function chartMarkup({ title, caption, provenance, plotted }: Chart): string {
  const legend = each(
    [...legendOf(plotted)],
    ([name, color]) => `<span><i style="background: ${color}"></i>${escaped(name)}</span>`,
  );
  return `<figure><figcaption>${heading(title, provenance, caption)}</figcaption>
<div role="img" aria-label="${escaped(title)}"><div aria-hidden="true">${draw(plotted)}</div></div>
<div class="legend">${legend}</div></figure>`;
}

function tableMarkup(table: Table): string {
  const { title, method, provenance, notes, columns } = table;
  const classes = columns.map((column) => (isNumeric(column) ? ' class="number"' : ""));
  const cellMarkup = (cell: Cell, index: number): string => {
    const [text, interval] = linesOf(cell);
    const content = escaped(text) + (interval ? ` <small>${escaped(interval)}</small>` : "");
    return index === 0 ? `<th scope="row"${classes[0]}>${content}</th>` : `<td${classes[index]}>${content}</td>`;
  };
  return `${heading(title, provenance, method)}
<div class="scroll" tabindex="0"><table aria-label="${escaped(title)}">
<thead><tr>${each(columns, ({ header }, index) => `<th scope="col"${classes[index]}>${escaped(header)}</th>`)}</tr></thead>
<tbody>${each(rowsOf(table), (cells) => `<tr>${each(cells, cellMarkup)}</tr>`)}</tbody>
</table></div>${notesList(notes)}`;
}

function chapterMarkup({ title, paragraphs, notes, charts, tables }: Report, index: number): string {
  return `<section id="chapter-${index}"><h2>${escaped(title)}</h2>
${each(paragraphs, (paragraph) => `<p>${escaped(paragraph)}</p>`)}${notesList(notes)}
${each(charts, chartMarkup)}
${each(tables, tableMarkup)}</section>`;
}

export function writeHtml({ title, question, chapters, colophon }: ReportDocument): string {
  const contents = each(
    chapters,
    (chapter, index) => `<li><a href="#chapter-${index}">${escaped(chapter.title)}</a></li>`,
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title><style>${STYLE}</style></head>
<body><header><h1>${escaped(title)}</h1><p>${escaped(question)}</p>
${chapters.length > 1 ? `<nav aria-label="Contents"><ul>${contents}</ul></nav>` : ""}</header>
<main>${each(chapters, chapterMarkup)}</main>
<footer>${escaped(colophon)}</footer></body></html>
`;
}
