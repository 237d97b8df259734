/** An experiment's methods in plain words. Each sentence is there only if what it describes was done. */
import { groupBy, listed } from "../../core/collections.ts";
import { countOf, formatCount } from "../../core/format.ts";
import { PROTOCOLS, type ProtocolName } from "../../core/protocols.ts";
import type { Domain } from "../../core/records.ts";
import type { Report } from "../../core/reports/report.ts";
import { columnsOf, type Table } from "../../core/reports/table.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { SIGNIFICANCE_LEVEL } from "../../core/statistics/holm.ts";
import type { Adapter, AdapterKind } from "../adapters/adapter.ts";
import type { Split } from "../datasets/split.ts";
import type { Dossier } from "./dossier.ts";

const SOURCES: Record<Domain, string> = {
  chess: "chess games",
  l2: "learners' essays",
  math: "answers to math questions",
};

const FIDELITY: Record<Domain, string> = {
  chess: "the share of a student's test moves, good or bad, that the simulator makes too",
  l2: "how alike the errors in the simulator's essay and in the student's are, in rate and in type",
  math: "the share of a student's test answers, right or wrong, that the simulator gives too",
};

const STAGES: Record<AdapterKind, (count: number) => string> = {
  POOLED: (count) => `Stage 1 trained ${countOf(count, "pooled model")}`,
  STUDENT: (count) => `Stage 2 trained ${countOf(count, "adapter")} of single students`,
  NAIVE: () => "The naive baseline was trained with no student and no guidance",
};

const paragraph = (sentences: (string | false | null | undefined)[]): string => sentences.filter(Boolean).join(" ");

function sizeOf(splits: Split[]): string {
  const [unaided, guided] = (["singleTurn", "guided"] as const).map((kind) => sum(splits.map((split) => split[kind])));
  return `${formatCount(unaided)} unaided and ${formatCount(guided)} guided records`;
}

function onData({ dataset: { domain, provenance, report, pool }, students }: Dossier): string {
  if (!report || !pool) return "The dataset has not been imported, so nothing has been measured.";
  const skipped = report.skipped.map(({ reason, count }) => `${reason} (${formatCount(count)})`);
  return paragraph([
    `The records come from ${provenance === "SYNTHETIC" ? "synthetic " : ""}${SOURCES[domain]}.`,
    `The experiment has ${countOf(students.length, "student")}, of the ${formatCount(report.students)} people in the files.`,
    `Together the students have ${sizeOf(students.map(({ train }) => train))} for training, and ${sizeOf(students.map(({ test }) => test))} for testing.`,
    `The pool holds ${sizeOf([pool])}.`,
    skipped.length > 0 && `The import left out: ${skipped.join("; ")}.`,
    report.guidanceSources.length > 0 && `Corrections came from: ${listed(report.guidanceSources)}.`,
    report.leakage.length > 0
      ? "The checks for leakage of test data found some, as the notes on the results say."
      : "The checks for leakage of test data found none.",
  ]);
}

/** One count, or the range of several. */
function spanOf(values: (number | null)[], noun: string): string {
  const known = values.filter((value) => value !== null);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  return `${least < most ? `${formatCount(least)} to ` : ""}${countOf(most, noun)}`;
}

function onStage(adapters: Adapter[]): string {
  const [{ kind, baseModel, steps }] = adapters;
  const span = (noun: "parameter" | "record" | "step"): string =>
    spanOf(
      adapters.map((adapter) => adapter[`${noun}s`]),
      noun,
    );
  if (steps === null) return `${countOf(adapters.length, "adapter")} on ${baseModel} came from training elsewhere.`;
  const model = baseModel ? `LoRA on ${baseModel}` : "compact network";
  const effort = `${span("parameter")}, ${span("record")} and ${span("step")}`;
  return `${STAGES[kind](adapters.length)} (${model}), with ${effort}${adapters.length > 1 ? " each" : ""}.`;
}

function onTraining({ experiment: { recipeName, seed }, adapters, priors }: Dossier): string {
  if (adapters.length === 0) return "The experiment holds no trained weights.";
  const byJob = groupBy(adapters, ({ jobId, kind }) => `${jobId} ${kind}`);
  return paragraph([
    recipeName && `The recipe was ${recipeName}, with the seed ${seed}.`,
    ...[...byJob.values()].map(onStage),
    priors.length > 0 &&
      `Outside networks for the ratings ${listed(priors.map(({ rating }) => String(rating)))} served as priors.`,
  ]);
}

function onScoring({ dataset, comparison: { systems, protocol, contrasts, controls } }: Dossier): string {
  if (systems.length === 0) return "No simulator has been scored.";
  return paragraph([
    `Answers were scored under the protocol ${protocol}: “${PROTOCOLS[protocol as ProtocolName]}”`,
    `Fidelity is ${FIDELITY[dataset.domain]}.`,
    systems.some(({ metrics }) => metrics?.responsiveness) &&
      "Responsiveness is the share of the student's mistakes after which the simulator, given guidance, reaches the correction. No student's real reaction to guidance was recorded.",
    controls.length > 0 &&
      "As controls, the same mistakes were put with no guidance, and with guidance for another problem.",
    "Each student counts once, however many records they have. Intervals are 95% t intervals over students.",
    contrasts.length > 0 &&
      `${systems[0].name} was set against the other simulators in ${countOf(contrasts.length, "two-sided paired permutation test")}. A difference is told from noise if its p-value is at most ${SIGNIFICANCE_LEVEL} after Holm's correction. The intervals do not cover training again with another seed.`,
  ]);
}

function simulatorTable({ simulators, comparison: { systems, unpaired } }: Dossier): Table {
  const scored = new Set([...systems, ...unpaired.map(({ run }) => run)].map(({ simulatorId }) => simulatorId));
  const columns = columnsOf(
    simulators.filter(({ id }) => scored.has(id)),
    [
      ["Simulator", ({ name }) => name],
      ["What it is", ({ description }) => description],
      ["Shown besides the problem", ({ inputs }) => (inputs ? inputs.join(", ") || "nothing" : "not known")],
    ],
  );
  return { key: "descriptions", title: "The simulators", method: "", provenance: [], notes: [], columns };
}

export function methodsChapter(dossier: Dossier): Report {
  const paragraphs = [onData(dossier), onTraining(dossier), onScoring(dossier)];
  return { title: "Methods", paragraphs, notes: [], charts: [], tables: [simulatorTable(dossier)] };
}
