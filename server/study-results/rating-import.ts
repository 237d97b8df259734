import { randomUUID } from "node:crypto";
import type { EntityManager } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import type { OutsideRating } from "../../core/studies/study-files.ts";
import { readRatings } from "../../formats/studies/read-ratings.ts";
import { Annotator } from "../annotators/annotator.ts";
import { nextAnnotatorNumber } from "../annotators/annotator-service.ts";
import { insertAll } from "../database/row.ts";
import { readUpload } from "../files/uploads.ts";
import { found, refusalAt } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Assignment } from "../rating/assignment.ts";
import { Condition } from "../studies/condition.ts";
import { Study } from "../studies/study.ts";
import { logEvent } from "../studies/study-event.ts";
import { StudyItem } from "../studies/study-item.ts";
import { requireState, withStudy } from "../studies/study-lock.ts";
import { positionKey, StudyPosition } from "../studies/study-position.ts";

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
  const known = new Map(
    (await db.findBy(Annotator, { studyId, isImported: true })).map(({ id, label }) => [label.toLowerCase(), id]),
  );
  const byRater = groupBy(ratings, ({ rater }) => rater.toLowerCase());
  const newcomers = [...byRater].filter(([name]) => !known.has(name)).map(([, own]) => own);
  const first = await nextAnnotatorNumber(db, studyId, newcomers.length);
  const annotators = newcomers.map((own, index) => {
    const chessRating = own.find(({ raterRating }) => raterRating !== null)?.raterRating ?? null;
    return { id: randomUUID(), studyId, number: first + index, label: own[0].rater, isImported: true, chessRating };
  });
  await insertAll(db, Annotator, annotators);
  for (const { id, label } of annotators) known.set(label.toLowerCase(), id);

  const stored = await db.find(Assignment, { where: { studyId }, select: { annotatorId: true, itemId: true } });
  const storedBy = groupBy(stored, ({ annotatorId }) => annotatorId);
  const assignments = [...byRater].flatMap(([name, own]) => {
    const annotatorId = found(known.get(name), "rater");
    const rated = new Set(storedBy.get(annotatorId)?.map(({ itemId }) => itemId));
    return own.map((rating) => {
      const itemId = itemOf(rating);
      if (rated.has(itemId)) throw refusalAt(rating, `${rating.rater} has rated this item already.`);
      const answers = { scores: rating.scores, misleadingSentences: [], comment: rating.comment };
      return {
        studyId,
        annotatorId,
        itemId,
        number: rated.add(itemId).size,
        status: "RATED" as const,
        answers,
        seconds: rating.seconds,
      };
    });
  });
  await insertAll(db, Assignment, assignments);
}

export async function importRatings(lab: Lab, studyId: string, uploadId: string, actor: string): Promise<Study> {
  const closed = found(await lab.db.findOneBy(Study, { id: studyId }), "study");
  // Only then are the items fixed, and no annotator's place in the queue at stake.
  requireState(closed, ["CLOSED"], "import ratings. Close it first");
  const ratings = await readUpload(lab, uploadId, (name, bytes) => readRatings(name, bytes, closed.rubric));
  return withStudy(lab.db, studyId, async (db, study) => {
    await addRatings(db, studyId, ratings);
    await logEvent(db, study, actor, `Imported ratings from a file: ${ratings.length}.`);
    return study;
  });
}

export function removeImportedRatings(lab: Lab, studyId: string, actor: string): Promise<Study> {
  return withStudy(lab.db, studyId, async (db, study) => {
    const { affected } = await db.delete(Annotator, { studyId, isImported: true });
    if (affected) await logEvent(db, study, actor, "Removed all imported ratings.");
    return study;
  });
}
