/** What a whole experiment's report holds besides its comparison. */
import { listed } from "../../core/collections.ts";
import { formatEnum } from "../../core/format.ts";
import { describeProvenance } from "../../core/provenance.ts";
import type { Report } from "../../core/reports/report.ts";
import { columnsOf, type Table } from "../../core/reports/table.ts";
import type { Context } from "../graphql/context.ts";
import { readCurves } from "../jobs/curves.ts";
import { isUnblinded, Study } from "../studies/study.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { curveCharts } from "./curve-charts.ts";
import type { Dossier } from "./dossier.ts";
import { methodsChapter } from "./methods.ts";
import { studyReport } from "./study-report.ts";
import { tutorReport } from "./tutor-report.ts";

type Fact = [name: string, value: string | null];

const MOST_CURVE_CHARTS = 12;

export const formatMoment = (time: Date): string => `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;

function factTable(key: string, title: string, facts: Fact[]): Table {
  const columns = columnsOf(facts, [
    ["Name", ([name]) => name],
    ["Value", ([, value]) => value],
  ]);
  return { key, title, method: "", provenance: [], notes: [], columns };
}

function provenanceChapter({ experiment, dataset, comparison, adapters, priors, jobs }: Dossier): Report {
  const versions = new Set(
    adapters.flatMap((adapter) => Object.entries(adapter.versions ?? {}).map((entry) => entry.join(" "))),
  );
  const reused = jobs.filter(({ reusedFromId }) => reusedFromId).map(({ name }) => name);
  const unfinished = jobs.filter(({ status }) => status !== "SUCCEEDED");
  const facts: Fact[] = [
    ["Experiment", experiment.id],
    ["Launched", formatMoment(experiment.createdAt)],
    ["Status", formatEnum(experiment.status)],
    ["Dataset", `${dataset.name}, version ${dataset.version}`],
    ["Records", describeProvenance([dataset.provenance])],
    ["Hash of all records", dataset.contentHash],
    ["Hash of the test records", dataset.testHash],
    ...priors.map(({ rating, file }): Fact => [`SHA-256 of the prior for ${rating}`, file.sha256]),
    ["Recipe", experiment.recipeName],
    ["Seed", String(experiment.seed)],
    ["Protocol", comparison.protocol],
    ["Grammar checker", comparison.systems.at(0)?.checker ?? null],
    ["Trained with", [...versions].join(", ") || null],
  ];
  const settings = Object.entries(experiment.settings ?? {})
    .map(([name, value]): Fact => [name, value === null ? null : String(value)])
    .sort(([one], [other]) => one.localeCompare(other));
  return {
    title: "Provenance",
    paragraphs: [],
    notes: [
      ...(reused.length > 0 ? [`Taken over from earlier jobs with the same inputs: ${listed(reused)}.`] : []),
      ...unfinished.map(({ name, status }) => `${name}: ${status.toLowerCase()}.`),
    ],
    charts: [],
    tables: [
      factTable(
        "record",
        "What was run",
        facts.filter(([, value]) => value),
      ),
      factTable("settings", "The recipe's settings at the launch", settings),
    ],
  };
}

async function trainingChapters({ lab }: Context, { jobs, dataset }: Dossier): Promise<Report[]> {
  const own = jobs.filter(({ tutorTrainingId }) => !tutorTrainingId);
  const curves = await readCurves(
    lab.db,
    own.map(({ id }) => id),
  );
  // Jobs count their steps differently, so no two share an axis.
  const charts = own.flatMap(({ id, name }) =>
    curveCharts(
      curves.filter(({ jobId }) => jobId === id),
      new Map([[id, name]]),
      dataset.provenance,
    ).map((chart) => ({
      ...chart,
      title: `${name}: ${chart.title}`,
    })),
  );
  if (charts.length === 0) return [];
  const notes =
    charts.length > MOST_CURVE_CHARTS ? [`These are the first ${MOST_CURVE_CHARTS} of ${charts.length} curves.`] : [];
  return [{ title: "Training curves", paragraphs: [], notes, charts: charts.slice(0, MOST_CURVE_CHARTS), tables: [] }];
}

function blindChapter({ name }: Study): Report {
  const paragraphs = ["This study is still blind, so it has no results to report."];
  return { title: `Human ratings: ${name}`, paragraphs, notes: [], charts: [], tables: [] };
}

export async function experimentChapters(context: Context, dossier: Dossier): Promise<Report[]> {
  const { id } = dossier.experiment;
  const trainings = await context.loaders.allBy(TutorTraining, "experimentId", id);
  const studies = await context.loaders.allBy(Study, "experimentId", id);
  return [
    ...(await Promise.all(trainings.map((training) => tutorReport(context, training)))),
    ...(await Promise.all(
      studies.map((study) => (isUnblinded(study) ? studyReport(context, study) : blindChapter(study))),
    )),
    methodsChapter(dossier),
    ...(await trainingChapters(context, dossier)),
    provenanceChapter(dossier),
  ];
}
