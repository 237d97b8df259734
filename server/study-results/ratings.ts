import type { EntityManager } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import { krippendorffAlpha } from "../../core/statistics/krippendorff.ts";
import type { Expectation } from "../../core/studies/attention-check.ts";
import type { Scale, Scores } from "../../core/studies/rubric.ts";
import type { Agreement } from "./results.ts";

/** A submitted rating, with no more than the statistics need. */
export interface Rating {
  annotatorId: string;
  itemId: string;
  positionId: string;
  /** Null for an attention check, which has `expected` instead. */
  conditionId: string | null;
  expected: Expectation | null;
  scores: Scores;
  seconds: number | null;
}

type Item = Pick<Rating, "positionId" | "conditionId" | "expected"> & { id: string; studyId: string };

/** Joined here, because the database would send an item's ids again with each of its ratings. */
export async function readRatings(db: EntityManager, studyIds: string[]): Promise<(Rating & { studyId: string })[]> {
  const rated = await db.sql<Pick<Rating, "annotatorId" | "itemId" | "scores" | "seconds">[]>`
    SELECT "annotatorId", "itemId", answers -> 'scores' AS scores, seconds FROM assignments
    WHERE "studyId" = ANY(${studyIds}) AND status = 'RATED' ORDER BY serial`;
  const items = await db.sql<Item[]>`
    SELECT id, "studyId", "positionId", "conditionId", expected FROM study_items WHERE "studyId" = ANY(${studyIds})`;
  const itemsById = new Map(items.map((item) => [item.id, item]));
  // Each row has its own copy of a rater's id, and the statistics look one copy up faster than thousands.
  const raters = new Map(rated.map(({ annotatorId }) => [annotatorId, annotatorId]));
  // An erasure may have taken an item away in between.
  return rated
    .filter(({ itemId }) => itemsById.has(itemId))
    .map(({ annotatorId, itemId, scores, seconds }) => {
      const { id, studyId, positionId, conditionId, expected } = itemsById.get(itemId) as Item;
      return {
        studyId,
        annotatorId: raters.get(annotatorId) as string,
        itemId: id,
        positionId,
        conditionId,
        expected,
        scores,
        seconds,
      };
    });
}

export const isReal = ({ conditionId }: Rating): boolean => conditionId !== null;

export function agreementOn(scale: Scale, ratings: Rating[]): Agreement {
  const units = [...groupBy(ratings, ({ itemId }) => itemId).values()].map((unit) =>
    unit.map(({ scores }) => scores[scale.key]),
  );
  return {
    scale,
    items: units.filter((unit) => unit.length > 1).length,
    nominal: krippendorffAlpha(units, "nominal"),
    ordinal: krippendorffAlpha(units, "ordinal"),
  };
}
