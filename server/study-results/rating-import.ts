/**
 * One transaction would keep every annotator from the embedded database for seconds. So an import marks its study,
 * whose ratings then cannot be read, stores slice by slice, and either lifts the mark or removes all that it stored.
 */

import { randomUUID } from "node:crypto";
import pRetry from "p-retry";
import { type EntityManager, IsNull, MoreThan, Not } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import type { OutsideRating } from "../../core/studies/study-files.ts";
import { readRatings } from "../../formats/studies/read-ratings.ts";
import { Annotator } from "../annotators/annotator.ts";
import { nextAnnotatorNumber } from "../annotators/annotator-service.ts";
import { giveWay } from "../database/give-way.ts";
import { insertAll, type Row, type RowClass } from "../database/row.ts";
import { readUpload } from "../files/uploads.ts";
import { found, Refusal, refusalAt } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Assignment } from "../rating/assignment.ts";
import { Condition } from "../studies/condition.ts";
import { Study } from "../studies/study.ts";
import { logEvent } from "../studies/study-event.ts";
import { StudyItem } from "../studies/study-item.ts";
import { requireNoImport, requireState, withStudy } from "../studies/study-lock.ts";
import { positionKey, StudyPosition } from "../studies/study-position.ts";

const ROWS_PER_SLICE = 150;

async function itemFinder(db: EntityManager, studyId: string): Promise<(rating: OutsideRating) => string> {
  const conditions = await db.findBy(Condition, { studyId });
  const positions = await db.findBy(StudyPosition, { studyId });
  const conditionIds = new Map(conditions.map(({ id, name }) => [name.toLowerCase(), id]));
  const byLabel = new Map<string | null, string>(positions.map(({ id, label }) => [label, id]));
  const byBoard = new Map(positions.map((position) => [positionKey(position), position.id]));
  const items = await db.find(StudyItem, {
    where: { studyId },
    select: { id: true, positionId: true, conditionId: true },
  });
  const itemIds = new Map(items.map(({ id, positionId, conditionId }) => [`${positionId} ${conditionId}`, id]));

  return (rating) => {
    const { fen, wrongMove, condition } = rating;
    const conditionId = conditionIds.get(condition.toLowerCase());
    if (!conditionId)
      throw refusalAt(
        rating,
        `the study has no condition "${condition}". It has ${conditions.map(({ name }) => name).join(", ")}.`,
      );
    const positionId = fen && wrongMove ? byBoard.get(positionKey({ fen, wrongMove })) : byLabel.get(rating.positionId);
    const itemId = itemIds.get(`${positionId} ${conditionId}`);
    if (!itemId) throw refusalAt(rating, `the study has no such position (${fen ?? rating.positionId}).`);
    return itemId;
  };
}

/** A rater who was imported before is known again by name, so that a file that is imported twice is noticed. */
async function addRatings(db: EntityManager, studyId: string, ratings: OutsideRating[]): Promise<void> {
  const itemOf = await itemFinder(db, studyId);
  const imported = await db.find(Annotator, {
    where: { studyId, isImported: true },
    select: { id: true, label: true },
  });
  const known = new Map(imported.map(({ id, label }) => [label.toLowerCase(), id]));
  const byRater = groupBy(ratings, ({ rater }) => rater.toLowerCase());
  let number = await nextAnnotatorNumber(db, studyId, [...byRater.keys()].filter((name) => !known.has(name)).length);

  const annotators: Partial<Annotator>[] = [];
  const assignments: Partial<Assignment>[] = [];
  for (const [name, own] of byRater) {
    const annotatorId = known.get(name) ?? randomUUID();
    const rated = new Set<string>();
    if (known.has(name)) {
      const stored = await db.find(Assignment, { where: { annotatorId }, select: { itemId: true } });
      for (const { itemId } of stored) rated.add(itemId);
    } else {
      const chessRating = own.find(({ raterRating }) => raterRating !== null)?.raterRating ?? null;
      annotators.push({
        id: annotatorId,
        studyId,
        number: number++,
        label: own[0].rater,
        isImported: true,
        chessRating,
      });
    }
    for (const rating of own) {
      const itemId = itemOf(rating);
      if (rated.has(itemId)) throw refusalAt(rating, `${rating.rater} has rated this item already.`);
      const { scores, comment, seconds } = rating;
      const answers = { scores, misleadingSentences: [], comment };
      assignments.push({
        studyId,
        annotatorId,
        itemId,
        number: rated.add(itemId).size,
        status: "RATED",
        answers,
        seconds,
      });
    }
    await giveWay(db);
  }
  await insertInSlices(db, Annotator, annotators);
  await insertInSlices(db, Assignment, assignments);
}

async function insertInSlices<Entity extends Row>(
  db: EntityManager,
  entity: RowClass<Entity>,
  rows: Partial<Entity>[],
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_SLICE) {
    await insertAll(db, entity, rows.slice(start, start + ROWS_PER_SLICE));
    await giveWay(db);
  }
}

/** Nothing else adds to a closed study, so whatever follows its mark is the import's. */
function discardImport(manager: EntityManager, studyId: string): Promise<void> {
  return withStudy(manager, studyId, async (db, { importingAfter }) => {
    if (!importingAfter) return;
    await db.delete(Assignment, { studyId, serial: MoreThan(importingAfter.assignment) });
    await db.delete(Annotator, { studyId, serial: MoreThan(importingAfter.annotator) });
    await db.update(Study, studyId, { importingAfter: null });
  });
}

/** For a server that is starting: removes what an earlier one was importing when it was killed. */
export async function discardUnfinishedImports(db: EntityManager): Promise<void> {
  for (const { id } of await db.findBy(Study, { importingAfter: Not(IsNull()) })) await discardImport(db, id);
}

export async function importRatings(lab: Lab, studyId: string, uploadId: string, actor: string): Promise<Study> {
  const closed = found(await lab.db.findOneBy(Study, { id: studyId }), "study");
  // Only then are the items fixed, and no annotator's place in the queue at stake.
  requireState(closed, ["CLOSED"], "import ratings. Close it first");
  const ratings = await readUpload(lab, uploadId, (name, bytes) =>
    readRatings(name, bytes, closed.rubric, () => giveWay(lab.db)),
  );
  await withStudy(lab.db, studyId, async (db, study) => {
    requireNoImport(study);
    const annotator = (await db.maximum(Annotator, "serial")) ?? 0;
    const assignment = (await db.maximum(Assignment, "serial")) ?? 0;
    await db.update(Study, studyId, { importingAfter: { annotator, assignment } });
  });
  try {
    await addRatings(lab.db, studyId, ratings);
    return await withStudy(lab.db, studyId, async (db, study) => {
      await db.update(Study, studyId, { importingAfter: null });
      await logEvent(db, study, actor, `Imported ratings from a file: ${ratings.length}.`);
      return Object.assign(study, { importingAfter: null });
    });
  } catch (error) {
    // A database that is away or full may be back soon. Failing that, the next start does this.
    await pRetry(() => discardImport(lab.db, studyId), {
      shouldRetry: (failed) => !(failed.error instanceof Refusal),
      retries: 4,
      unref: true,
    });
    throw error;
  }
}

export function removeImportedRatings(lab: Lab, studyId: string, actor: string): Promise<Study> {
  return withStudy(lab.db, studyId, async (db, study) => {
    requireNoImport(study);
    const { affected } = await db.delete(Annotator, { studyId, isImported: true });
    if (affected) await logEvent(db, study, actor, "Removed all imported ratings.");
    return study;
  });
}
