import { describeProvenance, type Provenance } from "../../../core/provenance.ts";

export interface LegendEntry {
  name: string;
  color: string;
}

/** What the page says of a plot, and an image of it must say too. */
interface Surroundings {
  title: string;
  legend: LegendEntry[];
  notes: string[];
  provenance: string;
}

const all = (within: Element, selector: string): HTMLElement[] => [...within.querySelectorAll<HTMLElement>(selector)];
const textOf = (element: Element | null | undefined): string => element?.textContent.trim() ?? "";

/** Those of the section's series that this plot draws, and the swatches that Plot has made itself. */
function legendOf(canvas: Element, section: Element): LegendEntry[] {
  const marks = all(canvas, "svg *").map((mark) => getComputedStyle(mark));
  const drawn = new Set(marks.flatMap(({ fill, stroke }) => [fill, stroke]));
  const series = all(section, "[data-series] .mantine-ColorSwatch-colorOverlay")
    .map((swatch) => ({
      name: textOf(swatch.closest("[data-series]")),
      color: getComputedStyle(swatch).backgroundColor,
    }))
    .filter(({ color }) => drawn.has(color));
  const swatches = all(canvas, "span > svg").map((swatch) => ({
    name: textOf(swatch.parentElement),
    color: getComputedStyle(swatch).fill,
  }));
  return [...new Map([...series, ...swatches].map((entry) => [entry.name, entry])).values()];
}

export function surroundingsOf(canvas: Element): Surroundings {
  const page = canvas.closest("main") ?? document.body;
  const section = canvas.closest("section") ?? page;
  const panel = canvas.closest("[data-figure]")?.parentElement;
  const headings = [section.querySelector("h1, h2"), panel?.querySelector(":scope > h3")];
  const labelled = section.querySelector("[data-provenance]") ? section : page;
  return {
    title: headings.map(textOf).filter(Boolean).join(": "),
    legend: legendOf(canvas, section),
    notes: [...new Set(all(section, "[data-description], [data-caveat]").map(textOf))],
    provenance: describeProvenance(
      all(labelled, "[data-provenance]").map(({ dataset }) => dataset.provenance as Provenance),
    ),
  };
}
