import type { EntityManager } from "typeorm";
import { Field, Int, ObjectType } from "../graphql/decorators.ts";

@ObjectType("How far a study has come. Attention checks are not counted, and nothing here is by condition.")
export class StudyProgress {
  studyId!: string;

  @Field(() => Int, "How many positions it has.")
  positions!: number;

  @Field(() => Int, "How many responses there are to rate.")
  items!: number;

  @Field(() => Int, "Items times raters per item.")
  plannedRatings!: number;

  @Field(() => Int, "Ratings so far.")
  ratings!: number;

  @Field(() => Int, "Items that have all their raters.")
  fullyRatedItems!: number;

  @Field(() => Int, "Items that annotators have in hand now.")
  inHand!: number;

  @Field(() => Int, "How often an item was skipped.")
  skips!: number;
}

/** Ratings are counted as all assignments less the few others, which indexes alone can tell, once for each item. */
export function readProgress(db: EntityManager, studyIds: string[]): Promise<StudyProgress[]> {
  return db.query(
    `SELECT study.id AS "studyId", count(DISTINCT item."positionId") AS positions, count(item.id) AS items,
       count(item.id) * study."ratersPerItem" AS "plannedRatings",
       count(*) FILTER (WHERE item.rated >= study."ratersPerItem") AS "fullyRatedItems",
       coalesce(sum(item.rated), 0) AS ratings, coalesce(sum(item.held), 0) AS "inHand", coalesce(sum(item.skipped), 0) AS skips
     FROM studies study LEFT JOIN (
       SELECT item.id, item."studyId", item."positionId", held, skipped,
         (SELECT count(*) FROM assignments WHERE "itemId" = item.id)::int - coalesce(unrated, 0) AS rated
       FROM study_items item LEFT JOIN (
         SELECT "itemId", count(*)::int AS unrated,
           count(*) FILTER (WHERE status = 'HELD' AND "heldUntil" > now())::int AS held,
           count(*) FILTER (WHERE status = 'SKIPPED')::int AS skipped
         FROM assignments WHERE "studyId" = ANY($1) AND status <> 'RATED' GROUP BY 1
       ) rest ON rest."itemId" = item.id
       WHERE item."studyId" = ANY($1) AND "conditionId" IS NOT NULL OFFSET 0
     ) item ON item."studyId" = study.id
     WHERE study.id = ANY($1) GROUP BY study.id`,
    [studyIds],
  );
}
