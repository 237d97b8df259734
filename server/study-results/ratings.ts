import type { EntityManager } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import { krippendorffAlpha } from "../../core/statistics/krippendorff.ts";
import type { Expectation } from "../../core/studies/attention-check.ts";
import type { Scale, Scores } from "../../core/studies/rubric.ts";
import { giveWay } from "../database/give-way.ts";
import { found } from "../graphql/errors.ts";
import { Study } from "../studies/study.ts";
import { StudyEvent } from "../studies/study-event.ts";
import { requireNoImport } from "../studies/study-lock.ts";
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

type Item = Pick<Rating, "itemId" | "positionId" | "conditionId" | "expected">;
type Rated = Pick<Rating, "annotatorId" | "itemId" | "scores" | "seconds"> & { serial: number };

/** Annotators wait for each statement, and a lead's page asks for the agreement while they rate. */
const ITEMS_PER_SLICE = 200;

/** Joined here, because the database would send an item's ids again with each of its ratings. */
async function readInSlices(db: EntityManager, studyId: string): Promise<Rating[]> {
  const items = await db.sql<Item[]>`
    SELECT id AS "itemId", "positionId", "conditionId", expected FROM study_items WHERE "studyId" = ${studyId}`;
  // Each row has its own copy of a rater's id, and the statistics look one copy up faster than thousands.
  const raters = new Map<string, string>();
  const ratings: (Rating & { serial: number })[] = [];
  for (let start = 0; start < items.length; start += ITEMS_PER_SLICE) {
    await giveWay(db);
    const slice = new Map(items.slice(start, start + ITEMS_PER_SLICE).map((item) => [item.itemId, item]));
    // `OFFSET 0` holds it to the index. Just after an import, the planner would read the whole table for each slice.
    const rated = await db.sql<Rated[]>`
      SELECT rated.* FROM unnest(${[...slice.keys()]}::uuid[]) wanted, LATERAL (
        SELECT serial, "annotatorId", "itemId", answers -> 'scores' AS scores, seconds FROM assignments
        WHERE "itemId" = wanted AND status = 'RATED' OFFSET 0
      ) rated`;
    for (const row of rated) {
      const { serial, scores, seconds } = row;
      const { itemId, positionId, conditionId, expected } = slice.get(row.itemId) as Item;
      const annotatorId = raters.get(row.annotatorId) ?? row.annotatorId;
      raters.set(annotatorId, annotatorId);
      ratings.push({ serial, annotatorId, itemId, positionId, conditionId, expected, scores, seconds });
    }
  }
  return ratings.sort((one, other) => one.serial - other.serial);
}

/** An import or its removal is logged as it ends. If one came between two slices, all is read again. */
export async function readRatings(db: EntityManager, studyId: string): Promise<Rating[]> {
  const countEvents = async (): Promise<number> => {
    requireNoImport(found(await db.findOneBy(Study, { id: studyId }), "study"));
    return db.countBy(StudyEvent, { studyId });
  };
  const before = await countEvents();
  const ratings = await readInSlices(db, studyId);
  return (await countEvents()) === before ? ratings : readRatings(db, studyId);
}

export const isReal = ({ conditionId }: Rating): boolean => conditionId !== null;

export async function agreementsOn(db: EntityManager, rubric: Scale[], ratings: Rating[]): Promise<Agreement[]> {
  const byItem = [...groupBy(ratings, ({ itemId }) => itemId).values()];
  const agreements: Agreement[] = [];
  for (const scale of rubric) {
    await giveWay(db);
    const units = byItem.map((unit) => unit.map(({ scores }) => scores[scale.key]));
    agreements.push({
      scale,
      items: units.filter((unit) => unit.length > 1).length,
      nominal: krippendorffAlpha(units, "nominal"),
      ordinal: krippendorffAlpha(units, "ordinal"),
    });
  }
  return agreements;
}
