import { TEST_METHOD } from "../../core/comparison/contrast-wording.ts";
import { CHECKS, type Check } from "../../core/jobs/tutoring.ts";
import { contrastTable } from "../../core/reports/contrast-parts.ts";
import type { Report } from "../../core/reports/report.ts";
import { type ColumnOf, columnsOf, figure } from "../../core/reports/table.ts";
import { summarizeChecks } from "../../core/tutoring/check-contrasts.ts";
import { CHECK_METHOD, CHECK_WORDING, onCheckScales } from "../../core/tutoring/check-wording.ts";
import type { Aspect } from "../../core/tutoring/conditions.ts";
import { aboutTheData } from "../comparison/comparison-service.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found } from "../graphql/errors.ts";
import { readCurves } from "../jobs/curves.ts";
import { checkedCondition, compareTutors } from "../tutoring/comparison-service.ts";
import { TutorCondition } from "../tutoring/tutor-condition.ts";
import type { TutorTraining } from "../tutoring/tutor-training.ts";
import { UNFINISHED } from "./comparison-report.ts";
import { curveCharts } from "./curve-charts.ts";

const CHARTED = ["reward", "validation reward"];

export async function tutorReport(context: Context, training: TutorTraining): Promise<Report> {
  const { lab, loaders } = context;
  const { provenance, aspects, confounds, contrasts, verdict, notes } = await compareTutors(context, training);
  const { datasetId } = found(await loaders.byId(Experiment, training.experimentId), "experiment");
  const aboutData = aboutTheData(found(await loaders.byId(Dataset, datasetId), "dataset"), []).notes;
  const conditions = await loaders.allBy(TutorCondition, "trainingId", training.id);
  const checked = await Promise.all(conditions.map((condition) => checkedCondition(loaders, condition)));
  const scores = checked
    .filter((condition) => condition !== null)
    .map((condition): ColumnOf<Check> => {
      const checks = summarizeChecks(condition);
      return [condition.name, (check) => figure(checks[check], CHECK_WORDING[check].format)];
    });
  const names = new Map(conditions.map(({ trainJobId, name }) => [trainJobId, name]));
  const curves = (await readCurves(lab.db, [...names.keys()])).filter(({ name }) => CHARTED.includes(name));
  return {
    title: `Tutors: ${training.name}`,
    paragraphs: [verdict],
    notes: [...(training.status === "SUCCEEDED" ? [] : [UNFINISHED]), ...confounds, ...notes, ...aboutData],
    charts: curveCharts(curves, names, provenance),
    tables: [
      {
        key: "checks",
        title: "Automatic checks",
        method: CHECK_METHOD,
        provenance: [provenance],
        notes: [],
        columns: columnsOf<Check>(scores.length > 0 ? CHECKS : [], [
          ["Check", (check) => CHECK_WORDING[check].name],
          ...scores,
        ]),
      },
      contrastTable(onCheckScales(contrasts), {
        key: "tests",
        title: "Differences in the automatic checks",
        method: `Not ratings. ${TEST_METHOD}`,
        provenance: [provenance],
      }),
      {
        key: "design",
        title: "How the conditions were trained",
        method: `With the recipe ${training.recipeName}.`,
        provenance: [],
        notes: [],
        columns: columnsOf(aspects, [
          ["Aspect", ({ name }) => name],
          ...conditions.map(({ name }, index): ColumnOf<Aspect> => [name, ({ values }) => values[index]]),
        ]),
      },
    ],
  };
}
