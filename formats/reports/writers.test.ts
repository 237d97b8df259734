import { parse as parseLatex } from "@unified-latex/unified-latex-util-parse";
import { parse as parseCsv } from "csv-parse/sync";
import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { formatDifference } from "../../core/format.ts";
import type { Report } from "../../core/reports/report.ts";
import { figure, type Table } from "../../core/reports/table.ts";
import { unescapeFormula } from "../tables/formulas.ts";
import { writeTableCsv } from "./csv.ts";
import { writeHtml } from "./html.ts";
import { writeLatex } from "./latex.ts";
import { latexText } from "./latex-text.ts";
import { writeMarkdown } from "./markdown.ts";

const PIECES = [
  ..."\\`*_[](){}<>|&~^#$%@!+-=:.,'\" \n\t−é漢😀a1",
  ...["<script>", "<img src=x>", "&amp;", "](x)", "---", "1.", "http://a.org", "a@b.org", "\\input{x}", "^^5c", "\r\n"],
];
const texts = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 10 }).filter((text) => text.trim() !== "");
const holds = (check: (text: string) => void): void => fc.assert(fc.property(texts, check), { seed: 1, numRuns: 200 });
const onOneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

const ESTIMATE = { mean: -0.01234, low: -0.05, high: 0.025, n: 30 };
const SHOWN = "−0.012 (−0.050 to +0.025, n = 30)";

/** With the text in every place that a user's can reach. */
function reportOf(text: string, rows = 1): Report {
  const columns = [
    { header: text, cells: Array(rows).fill(text) },
    { header: "Gap", cells: Array(rows).fill(figure(ESTIMATE, formatDifference)) },
  ];
  const table: Table = { key: "one", title: text, method: "Means.", provenance: ["SYNTHETIC"], notes: [text], columns };
  return { title: text, paragraphs: [text], notes: ["Test data has leaked."], charts: [], tables: [table] };
}

function elementsIn(html: string): [tag: string, text: string][] {
  return DomUtils.findAll(() => true, parseDocument(html).children).map((each) => [
    each.name,
    DomUtils.textContent(each),
  ]);
}
const tagsIn = (html: string): string[] => elementsIn(html).map(([tag]) => tag);
const textsIn = (html: string, tags: string[]): string[] =>
  elementsIn(html).flatMap(([tag, text]) => (tags.includes(tag) ? text : []));

describe("CSV", () => {
  const read = (report: Report): unknown[][] =>
    parseCsv(writeTableCsv(report, report.tables[0]), {
      bom: true,
      cast: (field, { quoting }) => (quoting ? field : Number(field)),
    });

  it("keeps numbers whole, and repeats provenance and notes in each row", () => {
    const row = ["x", -0.01234, -0.05, 0.025, 30, "Synthetic", "Means. x Test data has leaked."];
    expect(read(reportOf("x", 2))).toEqual([
      ["x", "Gap", "Gap low", "Gap high", "Gap n", "Provenance", "Notes"],
      row,
      row,
    ]);
  });

  it("starts no text like a formula, and loses none", () => {
    holds((text) => {
      const cells = read(reportOf(text)).map(([cell]) => String(cell));
      for (const cell of cells) expect(cell).not.toMatch(/^\s*[=+\-@]/);
      expect(cells.map(unescapeFormula)).toEqual([text, text]);
    });
  });

  it("keeps our caveats off a paper's figures", () => {
    const report = reportOf("x");
    report.tables[0].provenance = ["PUBLISHED"];
    expect(read(report)[1].slice(-2)).toEqual(["Published", "Means. x"]);
  });
});

describe("Markdown", () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const render = (text: string): string => markdown.render(writeMarkdown(reportOf(text)));

  it("gives any text back as text, in the same structure", () => {
    const structure = tagsIn(render("x"));
    holds((text) => {
      const [html, line] = [render(text), onOneLine(text)];
      expect(tagsIn(html)).toEqual(structure);
      expect(textsIn(html, ["h1", "h2", "th", "td", "li"])).toEqual([
        line,
        "Test data has leaked.",
        line,
        line,
        "Gap",
        line,
        SHOWN,
        line,
      ]);
      expect(textsIn(html, ["p"])).toEqual([line, expect.stringMatching(/^Synthetic\..* Means\.$/)]);
    });
  });
});

describe("LaTeX", () => {
  type Node = ReturnType<typeof parseLatex>["content"][number];
  const PRINTS: Record<string, string> = {
    ...Object.fromEntries([..."#$%&_{}"].map((character) => [character, character])),
    ...{ textbackslash: "\\", textasciitilde: "~", textasciicircum: "^", textless: "<", textgreater: ">" },
    ...{ textbar: "|", textquotedbl: '"', textasciigrave: "`" },
  };

  /** What the nodes print. Anything that would act, and not print, throws. */
  function printed([node, ...rest]: Node[]): string {
    if (!node) return "";
    if (node.type === "whitespace") return ` ${printed(rest)}`;
    if (node.type === "group") return printed(node.content) + printed(rest);
    if (node.type === "string" && !/[#$%&_^~]/.test(node.content)) return node.content + printed(rest);
    if (node.type === "macro" && node.content === "anycharacter") return printed([rest[0], ...rest.slice(2)]);
    if (node.type === "macro" && node.content === "ensuremath") return `−${printed(node.args ? rest : rest.slice(1))}`;
    if (node.type === "macro" && node.content in PRINTS) return PRINTS[node.content] + printed(rest);
    throw new Error(`Not text: ${JSON.stringify(node)}`);
  }

  it("prints any text, and runs none of it", () => {
    holds((text) => {
      const escaped = latexText(text);
      expect(printed(parseLatex(escaped).content)).toBe(onOneLine(text));
      expect(escaped).not.toMatch(/--|''|,,|^[[*]/);
      expect(escaped.replace(/\\anycharacter\{.\}/gu, "")).toMatch(/^[ -ÿ]*$/);
    });
  });

  it("gives each float of a long table its provenance and notes", () => {
    const floats = writeLatex(reportOf("x", 20)).split("\\begin{table}").slice(1);
    expect(floats.map((float) => float.split("n = 30").length - 1)).toEqual([14, 6]);
    for (const float of floats) expect(float).toMatch(/Synthetic\..*\\ensuremath\{-\}0\.012.*Test data has leaked/s);
  });
});

describe("HTML", () => {
  function pageOf(text: string, withCharts: boolean): string {
    const systems = [{ name: text, color: "red", fidelity: ESTIMATE, responsiveness: null }];
    const chart = { title: text, caption: text, provenance: [], plotted: { kind: "metrics" as const, systems } };
    const chapters = [{ ...reportOf(text), charts: withCharts ? [chart] : [] }];
    return writeHtml({ title: text, question: text, chapters, colophon: text });
  }

  it("gives any text back as text, in the same structure", () => {
    const structure = tagsIn(pageOf("x", false));
    holds((text) => {
      expect(tagsIn(pageOf(text, false))).toEqual(structure);
      expect(textsIn(pageOf(text, false), ["title", "h1", "h2", "h3", "footer"])).toEqual(Array(5).fill(text));
    });
  });

  it("keeps a name inside a plot as text", () => {
    const name = '"><img/src=x>&lt;';
    const html = pageOf(name, true);
    expect(tagsIn(html)).not.toContain("img");
    expect(textsIn(html, ["text"])).toContain(name);
  });
});
