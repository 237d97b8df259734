/** A plot as an image that needs no style sheet, with its title, legend, caveats and provenance drawn in. */
import { fileNameOf } from "../../../core/reports/request.ts";
import { type LegendEntry, surroundingsOf } from "./surroundings.ts";

const SCHEME = "data-mantine-color-scheme";
const INK = "#1c2027";
const MARGIN = 16;
const LEAST_WIDTH = 420;
const FONT_SIZE = 12;
/** Generous, as the reader's font is not known. */
const CHARACTER_WIDTH = 0.56;

function create(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** Few programs besides browsers know CSS variables or `currentColor`. */
function withColorsResolved(plot: SVGSVGElement): Element {
  const copy = plot.cloneNode(true) as Element;
  const [originals, copies] = [plot, copy].map((root) => [root, ...root.querySelectorAll("*")]);
  for (const [index, element] of copies.entries()) {
    for (const paint of ["fill", "stroke"].filter((name) => element.hasAttribute(name))) {
      element.setAttribute(paint, getComputedStyle(originals[index]).getPropertyValue(paint));
    }
  }
  for (const unwanted of copy.querySelectorAll("style, [aria-label=tip]")) unwanted.remove();
  for (const name of ["class", "style", "font-family", "font-size"]) copy.removeAttribute(name);
  copy.setAttribute("overflow", "visible");
  return copy;
}

/** Stacks its parts from the top down. */
class Sheet {
  private readonly parts: Element[] = [];
  private top = MARGIN;

  constructor(private readonly width: number) {}

  write(text: string, size = FONT_SIZE, weight = 400): void {
    const room = Math.floor(this.width / (size * CHARACTER_WIDTH));
    for (const line of text.match(new RegExp(`\\S.{0,${room}}(?=\\s|$)|\\S{${room}}`, "gu")) ?? []) {
      this.parts.push(
        create("text", { x: MARGIN, y: this.top + size, "font-size": size, "font-weight": weight }, line),
      );
      this.top += size * 1.4;
    }
  }

  draw(plot: SVGSVGElement): void {
    const copy = withColorsResolved(plot);
    copy.setAttribute("x", String(MARGIN));
    copy.setAttribute("y", String(this.top + MARGIN / 2));
    this.parts.push(copy);
    this.top += plot.height.baseVal.value + MARGIN;
  }

  list(legend: LegendEntry[]): void {
    let left = MARGIN;
    for (const { name, color } of legend) {
      const length = name.length * FONT_SIZE * CHARACTER_WIDTH + 2 * MARGIN;
      if (left > MARGIN && left + length > this.width) [left, this.top] = [MARGIN, this.top + FONT_SIZE * 1.5];
      this.parts.push(create("circle", { cx: left + 5, cy: this.top + 8, r: 5, fill: color }));
      this.parts.push(create("text", { x: left + MARGIN, y: this.top + FONT_SIZE }, name));
      left += length;
    }
    if (legend.length > 0) this.top += FONT_SIZE * 2;
  }

  serialize(title: string): string {
    const [width, height] = [this.width + 2 * MARGIN, Math.ceil(this.top + MARGIN)];
    const font = { "font-family": "Inter, Helvetica, Arial, sans-serif", "font-size": FONT_SIZE };
    const image = create("svg", { width, height, viewBox: `0 0 ${width} ${height}`, fill: INK, ...font });
    image.append(create("title", {}, title), create("rect", { width, height, fill: "white" }), ...this.parts);
    return new XMLSerializer().serializeToString(image);
  }
}

function imageOf(canvas: Element): File {
  const { title, legend, notes, provenance } = surroundingsOf(canvas);
  // A colour ramp is an image of its own, above the plot.
  const plots = [...canvas.querySelectorAll<SVGSVGElement>(":scope > svg, figure > svg")];
  const sheet = new Sheet(Math.max(LEAST_WIDTH, canvas.clientWidth));
  sheet.write(title, 15, 600);
  for (const plot of plots) sheet.draw(plot);
  sheet.list(legend);
  for (const note of notes) sheet.write(note);
  sheet.write(provenance, FONT_SIZE, 600);
  return new File([sheet.serialize(title)], fileNameOf(title, "svg"), { type: "image/svg+xml" });
}

/** An image is meant for paper. The theme is back before the browser next paints. */
function inLightTheme<Result>(read: () => Result): Result {
  const root = document.documentElement;
  const scheme = root.getAttribute(SCHEME) ?? "light";
  root.setAttribute(SCHEME, "light");
  try {
    return read();
  } finally {
    root.setAttribute(SCHEME, scheme);
  }
}

export function saveAsSvg(canvas: Element): void {
  const image = inLightTheme(() => imageOf(canvas));
  const href = URL.createObjectURL(image);
  Object.assign(document.createElement("a"), { href, download: image.name }).click();
  URL.revokeObjectURL(href);
}
