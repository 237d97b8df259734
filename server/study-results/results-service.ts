import { groupBy } from "../../core/collections.ts";
import { mean, median, variance } from "../../core/statistics/descriptive.ts";
import { conditionEffects } from "../../core/studies/condition-effects.ts";
import { raterLeniency } from "../../core/studies/leniency.ts";
import type { Observation } from "../../core/studies/observation.ts";
import { rangeOf, type Scale } from "../../core/studies/rubric.ts";
import { studyVerdict } from "../../core/studies/study-verdict.ts";
import { Annotator } from "../annotators/annotator.ts";
import { giveWay } from "../database/give-way.ts";
import type { Context } from "../graphql/context.ts";
import type { Provenance } from "../graphql/provenance.ts";
import { Condition } from "../studies/condition.ts";
import type { Study } from "../studies/study.ts";
import { StudyEvent } from "../studies/study-event.ts";
import { StudyItem } from "../studies/study-item.ts";
import { StudyPosition } from "../studies/study-position.ts";
import { agreementsOn, isReal, type Rating, readRatings } from "./ratings.ts";
import { resultNotes } from "./result-notes.ts";
import type { Agreement, RaterResult, RatingSubset, ScaleResult, StudyResults } from "./results.ts";

const DISAGREEMENTS_SHOWN = 20;

export function ratingsOf({ lab, loaders }: Context, { id }: Study): Promise<Rating[]> {
  return loaders.grouped(
    `ratings of ${id}`,
    id,
    () => readRatings(lab.db, id),
    () => id,
  );
}

const failsCheck = ({ expected, scores }: Rating): boolean =>
  expected !== null && scores[expected.scale] !== expected.value;

function select(all: Rating[], annotators: Annotator[], study: Study, subset: RatingSubset): Rating[] {
  const inattentive = new Set(all.filter(failsCheck).map(({ annotatorId }) => annotatorId));
  const counts = ({ id, chessRating, isImported }: Annotator): boolean =>
    (chessRating ?? 0) >= (subset.minChessRating ?? 0) &&
    isImported === (subset.imported ?? isImported) &&
    !(subset.passedChecksOnly && inattentive.has(id));
  const counted = new Set(annotators.filter(counts).map(({ id }) => id));
  const needed = subset.fullyRatedOnly ? study.ratersPerItem : 0;
  return [...groupBy(all.filter(isReal), ({ itemId }) => itemId).values()]
    .flatMap((ratings) => (ratings.length >= needed ? ratings : []))
    .filter(({ annotatorId }) => counted.has(annotatorId));
}

function scaleResult(agreement: Agreement, observations: Observation[], conditions: string[]): ScaleResult {
  const { scale } = agreement;
  const range = rangeOf(scale);
  const { means, contrasts } = conditionEffects(observations, conditions, range);
  const distributions = new Map(conditions.map((condition) => [condition, scale.anchors.map(() => 0)]));
  for (const { condition, value } of observations) (distributions.get(condition) ?? [])[value - range[0]]++;
  return {
    scale,
    conditions: means.map((each) => ({ ...each, distribution: distributions.get(each.condition) ?? [] })),
    contrasts,
    agreement,
  };
}

function spreadOf(ratings: Rating[], rubric: Scale[]): number {
  const shares = rubric.map(
    (scale) => Math.sqrt(variance(ratings.map(({ scores }) => scores[scale.key]))) / (scale.anchors.length - 1),
  );
  return ratings.length > 1 ? mean(shares) : 0;
}

export async function resultsOf(context: Context, study: Study, subset: RatingSubset): Promise<StudyResults> {
  const { lab, loaders } = context;
  const [all, annotators, conditions, positions, events] = await Promise.all([
    ratingsOf(context, study),
    loaders.allBy(Annotator, "studyId", study.id),
    loaders.allBy(Condition, "studyId", study.id),
    loaders.allBy(StudyPosition, "studyId", study.id),
    loaders.allBy(StudyEvent, "studyId", study.id),
  ]);
  const ratings = select(all, annotators, study, subset);
  const names = new Map<string | null, string>(conditions.map(({ id, name }) => [id, name]));
  const scales: ScaleResult[] = [];
  const leniencies = new Map<string, ReturnType<typeof raterLeniency>>();
  for (const agreement of await agreementsOn(lab.db, study.rubric, ratings)) {
    const { scale } = agreement;
    await giveWay(lab.db);
    const observations = ratings.map(({ annotatorId, positionId, conditionId, scores }) => ({
      rater: annotatorId,
      position: positionId,
      condition: names.get(conditionId) ?? "",
      value: scores[scale.key],
    }));
    leniencies.set(scale.key, raterLeniency(observations));
    await giveWay(lab.db);
    scales.push(scaleResult(agreement, observations, [...names.values()]));
  }
  await giveWay(lab.db);

  const ratingsBy = groupBy(ratings, ({ annotatorId }) => annotatorId);
  const checksBy = groupBy(
    all.filter((rating) => !isReal(rating)),
    ({ annotatorId }) => annotatorId,
  );
  const raters = annotators.flatMap((annotator): RaterResult[] => {
    const [own, checks = []] = [ratingsBy.get(annotator.id), checksBy.get(annotator.id)];
    if (!own) return [];
    const checksFailed = checks.filter(failsCheck).length;
    const medianSeconds = median(own.flatMap(({ seconds }) => seconds ?? []));
    const leniency = [...leniencies].map(([scale, byRater]) => ({ scale, value: byRater.get(annotator.id) ?? null }));
    return [
      {
        annotator,
        ratings: own.length,
        medianSeconds,
        checksPassed: checks.length - checksFailed,
        checksFailed,
        leniency,
      },
    ];
  });

  const provenances = new Set<Provenance>(
    raters.map(({ annotator }) => (annotator.isImported ? "IMPORTED" : "MEASURED")),
  );
  if (positions.some(({ isSynthetic }) => isSynthetic)) provenances.add("SYNTHETIC");
  return {
    provenances: [...provenances],
    ratings: ratings.length,
    positions: new Set(ratings.map(({ positionId }) => positionId)).size,
    scales,
    verdict: studyVerdict(scales),
    notes: resultNotes(study, events, raters),
    raters,
    get disagreements() {
      return [...groupBy(ratings, ({ itemId }) => itemId)]
        .map(([itemId, unit]) => ({ itemId, spread: spreadOf(unit, study.rubric) }))
        .filter(({ spread }) => spread > 0)
        .sort((one, other) => other.spread - one.spread)
        .slice(0, DISAGREEMENTS_SHOWN)
        .map(({ itemId, spread }) => ({ spread, item: loaders.byId(StudyItem, itemId) }));
    },
  };
}
