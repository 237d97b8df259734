/** Learning platforms store questions as HTML with MathML in it. A simulator reads them as plain text. */
import { Parser } from "htmlparser2";

/** Anything else with a < in it, such as "a<b and b>c", is plain text already. */
const MARKUP = /<\/[a-z][a-z\d-]*>|<(br|img|p)(\s*\/?>|\s+[a-z-]+=)|&(#\d+|nbsp|[lg]t|amp|times|divide|minus);/i;
const BLOCKS = new Set(["p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "table"]);
const UNSEEN = new Set(["script", "style", "annotation"]);

interface Element {
  attributes: Record<string, string>;
  parts: string[];
}

function term(text = ""): string {
  return /^[\p{L}\d.]*$/u.test(text.trim()) ? text.trim() : `(${text.trim()})`;
}

function render(name: string, { attributes, parts }: Element): string {
  const text = parts.join("");
  const operands = (): string[] => [...parts.filter((part) => part.trim()).map(term), "", ""];
  switch (name) {
    case "mfrac":
      // The space keeps a mixed number's whole part apart.
      return ` ${operands().slice(0, 2).join("/")}`;
    case "msup":
      return operands().slice(0, 2).join("^");
    case "msub":
      return operands().slice(0, 2).join("_");
    case "mroot":
      return `${operands()[0]}^(1/${operands()[1]})`;
    case "msqrt":
      return `√${term(text)}`;
    case "mfenced":
      return `${attributes.open ?? "("}${text}${attributes.close ?? ")"}`;
    case "sup":
      return `^${term(text)}`;
    case "sub":
      return `_${term(text)}`;
    case "img":
      return attributes.alt ? `[image: ${attributes.alt}]` : "[image]";
    case "td":
    case "th":
      return `${text.replaceAll("\n", " ")} | `;
    // ASSISTments' blank for an answer.
    case "ast-r":
      return ` ____ ${text}`;
    default:
      return UNSEEN.has(name) ? "" : BLOCKS.has(name) ? `\n${text}\n` : text;
  }
}

export function plainText(cell: string): string {
  if (!MARKUP.test(cell)) return cell.replace(/\r\n?/g, "\n");
  const open: Element[] = [{ attributes: {}, parts: [] }];
  new Parser(
    {
      onopentag: (_name, attributes) => open.push({ attributes, parts: [] }),
      ontext: (text) => open.at(-1)?.parts.push(text.replace(/\s+/g, " ")),
      onclosetag(name) {
        const closed = open.length > 1 && open.pop();
        if (closed) open.at(-1)?.parts.push(render(name, closed));
      },
    },
    { recognizeSelfClosing: true },
  ).end(cell);
  const lines = open[0].parts.join("").split("\n");
  return lines
    .map((line) => line.replace(/ +/g, " ").trim())
    .filter(Boolean)
    .join("\n");
}
