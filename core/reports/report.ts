import type { ShownContrast } from "../comparison/contrast-wording.ts";
import type { CurvePoint } from "../plots/curve-plot.ts";
import type { PlottedSystem } from "../plots/metric-plot.ts";
import type { PlottedSweep } from "../plots/sweep-plot.ts";
import type { Provenance } from "../provenance.ts";
import type { Table } from "./table.ts";

/** What a plot shows. Only the writer that draws it has to load the plotting library. */
export type Plotted =
  | { kind: "metrics"; systems: PlottedSystem[] }
  | { kind: "differences"; contrasts: ShownContrast[] }
  | { kind: "sweep"; sweep: PlottedSweep }
  | { kind: "curves"; points: CurvePoint[] };

export interface Chart {
  title: string;
  caption: string;
  provenance: Provenance[];
  plotted: Plotted;
}

/** One comparison, or one chapter of a whole experiment. */
export interface Report {
  title: string;
  paragraphs: string[];
  /** What must be read with all of its own figures. */
  notes: string[];
  charts: Chart[];
  tables: Table[];
}

export interface ReportDocument {
  title: string;
  question: string;
  chapters: Report[];
  /** Who wrote it, and when. */
  colophon: string;
}

/** All that must go with a table that stands alone. A paper's figures do not share our caveats. */
export function notesFor(report: Report, table: Table): string[] {
  return table.provenance.includes("PUBLISHED") ? table.notes : [...table.notes, ...report.notes];
}
