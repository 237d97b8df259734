import { listed } from "../../core/collections.ts";
import { formatCount } from "../../core/format.ts";
import { contrastCharts, contrastTable } from "../../core/reports/contrast-parts.ts";
import type { Report } from "../../core/reports/report.ts";
import { columnsOf, figure } from "../../core/reports/table.ts";
import {
  AGREEMENT_KEY,
  describeRatings,
  formatScore,
  GAP_KEY,
  RATING_TEST_METHOD,
  ratingContrasts,
} from "../../core/studies/result-wording.ts";
import type { Context } from "../graphql/context.ts";
import type { Study } from "../studies/study.ts";
import { requireUnblinded } from "../studies/study-lock.ts";
import type { RatingSubset } from "../study-results/results.ts";
import { resultsOf } from "../study-results/results-service.ts";

function subsetNotes({ minChessRating, fullyRatedOnly, passedChecksOnly, imported }: RatingSubset): string[] {
  const limits = [
    minChessRating && `raters with a chess rating of at least ${minChessRating}`,
    fullyRatedOnly && "items that have all their raters",
    passedChecksOnly && "raters who failed no attention check",
    imported === true && "imported ratings",
    imported === false && "ratings gathered here",
  ].filter((limit) => typeof limit === "string");
  return limits.length > 0 ? [`These figures count only ${listed(limits)}.`] : [];
}

export async function studyReport(context: Context, study: Study, subset: RatingSubset = {}): Promise<Report> {
  requireUnblinded(study);
  const results = await resultsOf(context, study, subset);
  const { scales, provenances: provenance } = results;
  const contrasts = ratingContrasts(scales);
  const ratings = [
    { header: "Condition", cells: scales[0].conditions.map(({ condition }) => condition) },
    ...scales.map(({ scale, conditions }) => ({
      header: scale.name,
      cells: conditions.map(({ estimate }) => figure(estimate, (score) => formatScore(scale, score))),
    })),
  ];
  const agreement = columnsOf(scales, [
    ["Scale", ({ scale }) => scale.name],
    ["Nominal", (each) => figure(each.agreement.nominal)],
    ["Ordinal", (each) => figure(each.agreement.ordinal)],
    ["Items", (each) => figure(each.agreement.items, formatCount)],
  ]);
  const tables = [
    {
      key: "ratings",
      title: "Ratings by condition",
      method: describeRatings(results),
      provenance,
      notes: [],
      columns: ratings,
    },
    contrastTable(contrasts, { key: "tests", title: "Contrasts", method: RATING_TEST_METHOD, provenance }),
    { key: "agreement", title: "Agreement", method: AGREEMENT_KEY, provenance, notes: [], columns: agreement },
  ];
  return {
    title: `Human ratings: ${study.name}`,
    paragraphs: [results.verdict],
    notes: [...subsetNotes(subset), ...results.notes],
    charts: contrastCharts(contrasts, GAP_KEY, provenance),
    tables: results.ratings > 0 ? tables : [],
  };
}
