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

export function readRatings(db: EntityManager, studyIds: string[]): Promise<(Rating & { studyId: string })[]> {
  return db.query(
    `SELECT item."studyId", "annotatorId", "itemId", "positionId", "conditionId", expected, answers -> 'scores' AS scores, seconds
     FROM assignments assignment JOIN study_items item ON item.id = "itemId"
     WHERE assignment."studyId" = ANY($1) AND status = 'RATED' ORDER BY assignment.serial`,
    [studyIds],
  );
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
