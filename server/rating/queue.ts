/** Which item an annotator gets next. Whatever writes here runs under the study's lock. */
import type { EntityManager } from "typeorm";
import { Random } from "../../core/random.ts";
import type { Annotator } from "../annotators/annotator.ts";
import type { Study } from "../studies/study.ts";
import { Assignment } from "./assignment.ts";

/** `now()` would be when the transaction began, which may be long before it got the lock. */
const TAKES_A_PLACE = `(status = 'RATED' OR (status = 'HELD' AND "heldUntil" > statement_timestamp()))`;

/** $1 is the study, $2 the annotator and $3 the raters per item. */
const AVAILABLE = `
  WITH mine AS (
    SELECT item.id, "positionId", "conditionId", status FROM assignments JOIN study_items item ON item.id = "itemId"
    WHERE "annotatorId" = $2
  ), taken AS (
    SELECT "itemId" AS id, count(*) AS raters FROM assignments WHERE "studyId" = $1 AND ${TAKES_A_PLACE} GROUP BY 1
  ), available AS (
    SELECT id, number, "positionId", "conditionId", coalesce(raters, 0) AS raters FROM study_items LEFT JOIN taken USING (id)
    WHERE "studyId" = $1 AND "conditionId" IS NOT NULL AND coalesce(raters, 0) < $3 AND id NOT IN (SELECT id FROM mine)
  )`;

export interface Standing {
  /** Everything that they have been given, attention checks included. */
  given: number;
  checks: number;
  rated: number;
  skipped: number;
  held: number;
  /** Real items that they have rated or hold. */
  taken: number;
  /** How many more they could be given. */
  available: number;
}

export async function standingOf(db: EntityManager, study: Study, annotator: Annotator): Promise<Standing> {
  const [standing]: Standing[] = await db.query(
    `${AVAILABLE}
     SELECT count(*) AS given, count(*) FILTER (WHERE "conditionId" IS NULL) AS checks,
       count(*) FILTER (WHERE status = 'RATED') AS rated, count(*) FILTER (WHERE status = 'SKIPPED') AS skipped,
       count(*) FILTER (WHERE status = 'HELD') AS held,
       count(*) FILTER (WHERE "conditionId" IS NOT NULL AND status IN ('RATED', 'HELD')) AS taken,
       (SELECT count(*) FROM available) AS available
     FROM mine`,
    [study.id, annotator.id, study.ratersPerItem],
  );
  const allowance = study.itemsPerAnnotator ? Math.max(0, study.itemsPerAnnotator - standing.taken) : Infinity;
  return { ...standing, available: Math.min(standing.available, allowance) };
}

/**
 * In order: a condition that is not two ahead for this annotator (strict turns would let them work the next one out),
 * the item with the fewest raters, a position that they have seen least, and their own seeded shuffle.
 */
async function drawItem(db: EntityManager, study: Study, annotator: Annotator): Promise<string | undefined> {
  const [item]: { id: string }[] = await db.query(
    `${AVAILABLE}, turns AS (
       SELECT condition.id AS "conditionId", count(mine.id) - min(count(mine.id)) OVER () AS ahead
       FROM conditions condition LEFT JOIN mine ON mine."conditionId" = condition.id
       WHERE condition."studyId" = $1 GROUP BY condition.id
     ), seen AS (SELECT "positionId", count(*) AS times FROM mine WHERE "conditionId" IS NOT NULL GROUP BY 1)
     SELECT id FROM available JOIN turns USING ("conditionId") LEFT JOIN seen USING ("positionId")
     ORDER BY greatest(ahead, 1), raters, coalesce(times, 0), md5($4::text || number) LIMIT 1`,
    [study.id, annotator.id, study.ratersPerItem, `${study.seed} ${annotator.number} `],
  );
  return item?.id;
}

/** One falls at a seeded place in each run of `attentionCheckEvery` items. */
async function drawCheck(
  db: EntityManager,
  study: Study,
  annotator: Annotator,
  { given, checks }: Standing,
): Promise<string | undefined> {
  const every = study.attentionCheckEvery;
  if (!every) return undefined;
  const place = checks * every + new Random(study.seed, `check ${checks} of ${annotator.number}`).below(every);
  if (given - checks < place) return undefined;
  const [check] = await db.sql<{ id: string }[]>`
    SELECT id FROM study_items WHERE "studyId" = ${study.id} AND "conditionId" IS NULL ORDER BY number OFFSET ${checks} LIMIT 1`;
  return check?.id;
}

export const holdEnd = ({ holdMinutes }: Study): Date => new Date(Date.now() + holdMinutes * 60_000);

/** Whether the item has a place for this assignment, leaving aside any that it takes itself. */
export async function hasRoom(db: EntityManager, study: Study, { id, itemId }: Assignment): Promise<boolean> {
  const [{ others }] = await db.query(
    `SELECT count(*) AS others FROM assignments JOIN study_items item ON item.id = "itemId"
     WHERE "itemId" = $1 AND assignments.id <> $2 AND "conditionId" IS NOT NULL AND ${TAKES_A_PLACE}`,
    [itemId, id],
  );
  return others < study.ratersPerItem;
}

/** The item in hand, if it is still theirs, or else a new one. Asking twice gives the same. */
export async function currentAssignment(
  db: EntityManager,
  study: Study,
  annotator: Annotator,
): Promise<Assignment | null> {
  const held =
    study.state === "CLOSED" ? null : await db.findOneBy(Assignment, { annotatorId: annotator.id, status: "HELD" });
  if (held) {
    const isStillTheirs = await hasRoom(db, study, held);
    await db.update(Assignment, held.id, isStillTheirs ? { heldUntil: holdEnd(study) } : { status: "RELEASED" });
    if (isStillTheirs) return held;
  }
  if (study.state !== "OPEN") return null;

  const standing = await standingOf(db, study, annotator);
  if (standing.available === 0) return null;
  const itemId = (await drawCheck(db, study, annotator, standing)) ?? (await drawItem(db, study, annotator));
  const fields = {
    studyId: study.id,
    annotatorId: annotator.id,
    number: standing.given + 1,
    heldUntil: holdEnd(study),
  };
  const assignment = db.create(Assignment, { ...fields, itemId, status: "HELD", draft: null, answers: null });
  await db.insert(Assignment, assignment);
  return assignment;
}
