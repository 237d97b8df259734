import { z } from "zod";
import { PROTOCOL_NAMES } from "../../core/protocols.ts";
import type { Report } from "../../core/reports/report.ts";
import {
  REPORT_SUBJECTS,
  type ReportFormat,
  type ReportRequest,
  type ReportSubject,
} from "../../core/reports/request.ts";
import { writeTableCsv } from "../../formats/reports/csv.ts";
import { writeLatex } from "../../formats/reports/latex.ts";
import { writeMarkdown } from "../../formats/reports/markdown.ts";
import { MANIFEST } from "../../runtime/installation.ts";
import { compareExperiment, compareRuns } from "../comparison/comparison-service.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found, Refusal } from "../graphql/errors.ts";
import { Study } from "../studies/study.ts";
import { Sweep } from "../sweeps/sweep.ts";
import { Tracing } from "../tracing/tracing.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { comparisonReport } from "./comparison-report.ts";
import { dossierOf } from "./dossier.ts";
import { experimentChapters, formatMoment } from "./experiment-chapters.ts";
import { overviewReport } from "./overview-report.ts";
import { studyReport } from "./study-report.ts";
import { sweepReport } from "./sweep-report.ts";
import { tracingReport } from "./tracing-report.ts";
import { tutorReport } from "./tutor-report.ts";

const { version } = MANIFEST;

const ID_COUNTS: Partial<Record<ReportSubject, [least: number, most: number]>> = { runs: [2, 50], overview: [0, 12] };

export const requestSchema = z
  .strictObject({
    subject: z.enum(REPORT_SUBJECTS),
    ids: z.array(z.string()).default([]),
    table: z.string().optional(),
    protocol: z.enum(PROTOCOL_NAMES).optional(),
    reference: z.string().optional(),
  })
  .superRefine(({ subject, ids }, { addIssue }) => {
    const [least, most] = ID_COUNTS[subject] ?? [1, 1];
    if (ids.length >= least && ids.length <= most) return;
    addIssue({
      code: "custom",
      path: ["ids"],
      message: `give ${most > 1 ? `${least} to ${most}` : "exactly one"} for “${subject}”`,
    });
  });

interface Prepared {
  report: Report;
  question?: string;
  /** What only the HTML file holds. */
  moreChapters?: () => Promise<Report[]>;
}

async function prepareExperiment(
  context: Context,
  { ids: [id], protocol, reference }: ReportRequest,
): Promise<Prepared> {
  const { loaders } = context;
  const experiment = found(await loaders.byId(Experiment, id), "experiment");
  const comparison = await compareExperiment(loaders, experiment, protocol, reference);
  return {
    report: await comparisonReport(loaders, experiment.name, comparison),
    question: experiment.question,
    moreChapters: async () => experimentChapters(context, await dossierOf(context, experiment, comparison)),
  };
}

async function prepareSubject(context: Context, request: ReportRequest): Promise<Prepared> {
  const { loaders } = context;
  const { subject, ids, reference, subset } = request;
  const [id] = ids;
  switch (subject) {
    case "experiment":
      return prepareExperiment(context, request);
    case "runs":
      return { report: await comparisonReport(loaders, "Chosen runs", await compareRuns(loaders, ids)) };
    case "overview":
      return { report: await overviewReport(context, ids) };
    case "sweep":
      return { report: await sweepReport(context, found(await loaders.byId(Sweep, id), "sweep")) };
    case "tracing":
      return { report: await tracingReport(loaders, found(await loaders.byId(Tracing, id), "tracing"), reference) };
    case "tutors":
      return { report: await tutorReport(context, found(await loaders.byId(TutorTraining, id), "tutor training")) };
    case "study":
      return { report: await studyReport(context, found(await loaders.byId(Study, id), "study"), subset) };
  }
}

function withoutEmptyTables(report: Report): Report {
  return { ...report, tables: report.tables.filter(({ columns }) => columns[0].cells.length > 0) };
}

export async function prepareReport(context: Context, request: ReportRequest): Promise<Prepared> {
  const prepared = await prepareSubject(context, request);
  const report = withoutEmptyTables(prepared.report);
  if (!request.table) return { ...prepared, report };
  const tables = report.tables.filter(({ key }) => key === request.table);
  if (tables.length > 0) return { report: { ...report, charts: [], tables } };
  const keys = report.tables.map(({ key }) => key).join(", ") || "none";
  throw new Refusal("BAD_USER_INPUT", `There is no such table. This report has: ${keys}.`, "table");
}

async function writePage({ report, question = "", moreChapters }: Prepared): Promise<string> {
  // Plot and its DOM take a while to load, and most commands need neither.
  const { writeHtml } = await import("../../formats/reports/html.ts");
  const more = (await moreChapters?.()) ?? [];
  return writeHtml({
    title: report.title,
    question,
    chapters: [{ ...report, title: "Results" }, ...more.map(withoutEmptyTables)],
    colophon: `Written by StudentSim Lab ${version} on ${formatMoment(new Date())}.`,
  });
}

export async function writeReport(prepared: Prepared, format: ReportFormat): Promise<string> {
  if (format === "html") return writePage(prepared);
  const { report } = prepared;
  const [first] = report.tables;
  if (!first) throw new Refusal("CONFLICT", "There are no results to export yet.");
  if (format === "csv") return writeTableCsv(report, first);
  return format === "latex" ? writeLatex(report) : writeMarkdown(report);
}
