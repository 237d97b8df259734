import type { EntityManager } from "typeorm";
import { z } from "zod";
import type { ChessRecord, Mistake } from "../../core/domains/chess/problem.ts";
import { Random } from "../../core/random.ts";
import { splitSentences } from "../../core/studies/sentences.ts";
import { readResponses } from "../../formats/studies/read-responses.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { readUpload } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { studentsOf } from "../students/student-service.ts";
import { Tutor } from "../tutors/tutor.ts";
import { guidanceBy } from "../tutors/tutor-service.ts";
import { Condition } from "./condition.ts";
import { addResponses, type NewResponse } from "./responses.ts";
import { Study } from "./study.ts";
import { StudyItem } from "./study-item.ts";
import { withDraft } from "./study-lock.ts";
import { positionKey, StudyPosition } from "./study-position.ts";

export async function importResponses(lab: Lab, studyId: string, uploadId: string, input: object): Promise<Study> {
  const { condition: given } = validated(z.object({ condition: nameSchema.optional() }), input);
  const responses = (await readUpload(lab, uploadId, readResponses)).map((response): NewResponse => {
    const condition = given ?? response.condition ?? response.mode;
    if (condition) return { ...response, condition, isSynthetic: false };
    throw new Refusal(
      "BAD_USER_INPUT",
      `${response.place}: no condition is named. Name one for the file.`,
      "condition",
    );
  });
  return withDraft(lab.db, studyId, async (db, study) => {
    await addResponses(db, study, responses, "Imported from a file.");
    return study;
  });
}

/** Goes round the students in a seeded order, so that no one of them supplies most positions. */
async function drawMistakes({ db, files }: Lab, datasetId: string, count: number, seed: number): Promise<Mistake[]> {
  const random = new Random(seed, "study positions");
  const byStudent: Mistake[][] = [];
  for (const { test } of random
    .shuffle((await studentsOf(db, datasetId)).filter(({ test }) => test.guided > 0))
    .slice(0, count)) {
    const mistakes = (await readJsonLines<ChessRecord>(files, test.file)).flatMap((record) =>
      record.kind === "guided"
        ? [{ fen: record.problem.fen, wrongMove: record.wrongAnswer, betterMove: record.correction }]
        : [],
    );
    byStudent.push(random.shuffle(distinct(mistakes)));
  }
  const inTurns = byStudent.flatMap((mistakes) => mistakes.map((mistake, turn) => ({ mistake, turn })));
  const mistakes = distinct(inTurns.sort((one, other) => one.turn - other.turn).map(({ mistake }) => mistake));
  if (mistakes.length >= count) return mistakes.slice(0, count);
  throw new Refusal(
    "BAD_USER_INPUT",
    `The dataset's test games hold only ${mistakes.length} mistakes with a better move.`,
    "positions",
  );
}

const distinct = (mistakes: Mistake[]): Mistake[] => [
  ...new Map(mistakes.map((each) => [positionKey(each), each])).values(),
];

async function addTutorResponses(
  db: EntityManager,
  study: Study,
  tutor: Tutor,
  mistakes: (Mistake & { isSynthetic: boolean })[],
): Promise<void> {
  const responses = mistakes.map((mistake) => ({
    ...mistake,
    place: tutor.name,
    condition: tutor.name,
    positionId: null,
    mode: tutor.mode,
    guidance: guidanceBy(tutor, mistake, study.seed),
  }));
  await addResponses(db, study, responses, tutor.description);
}

const tutorsSchema = z.object({
  tutorIds: z.array(z.uuid()).min(1).max(20),
  datasetId: z.uuid().optional(),
  positions: z.int().min(1).max(1000).default(30),
});

export async function addTutors(lab: Lab, studyId: string, input: object): Promise<Study> {
  const { tutorIds, datasetId, positions } = validated(tutorsSchema, input);
  const { seed } = found(await lab.db.findOneBy(Study, { id: studyId }), "study");
  const dataset = datasetId ? found(await lab.db.findOneBy(Dataset, { id: datasetId }), "dataset") : null;
  if (dataset && dataset.domain !== "chess")
    throw new Refusal("BAD_USER_INPUT", "Studies are of chess positions.", "datasetId");
  const drawn = dataset ? await drawMistakes(lab, dataset.id, positions, seed) : [];

  return withDraft(lab.db, studyId, async (db, study) => {
    const isSynthetic = dataset?.provenance === "SYNTHETIC";
    const mistakes = dataset ? drawn.map((mistake) => ({ ...mistake, isSynthetic })) : await knownMistakes(db, studyId);
    for (const id of tutorIds)
      await addTutorResponses(db, study, found(await db.findOneBy(Tutor, { id }), "tutor"), mistakes);
    return study;
  });
}

async function knownMistakes(db: EntityManager, studyId: string): Promise<(Mistake & { isSynthetic: boolean })[]> {
  const positions = await db.find(StudyPosition, { where: { studyId }, order: { serial: "ASC" } });
  if (positions.length === 0)
    throw new Refusal("BAD_USER_INPUT", "The study has no positions yet. Name a dataset.", "datasetId");
  return positions.map(({ label, fen, wrongMove, betterMove, isSynthetic }) => {
    if (betterMove) return { fen, wrongMove, betterMove, isSynthetic };
    throw new Refusal("CONFLICT", `Position ${label} has no better move, which a template tutor needs.`);
  });
}

export async function editItem(db: EntityManager, id: string, input: object): Promise<StudyItem> {
  const { guidance } = validated(z.object({ guidance: z.string().trim().min(1).max(10_000) }), input);
  const item = found(await db.findOneBy(StudyItem, { id }), "item");
  const sentences = splitSentences(guidance);
  await withDraft(db, item.studyId, (transaction) => transaction.update(StudyItem, id, { sentences }));
  return Object.assign(item, { sentences });
}

/** Deletes a condition or a position with its items, and then whatever is left with no item. */
export async function removeFromDraft(
  db: EntityManager,
  entity: typeof Condition | typeof StudyPosition,
  id: string,
): Promise<Study> {
  const { studyId } = found(await db.findOneBy<Condition | StudyPosition>(entity, { id }), "part of a study");
  return withDraft(db, studyId, async (transaction, study) => {
    await transaction.delete(entity, id);
    await dropPositionsWithFewerItems(transaction, studyId, 1);
    return study;
  });
}

export function dropIncompletePositions(db: EntityManager, studyId: string): Promise<Study> {
  return withDraft(db, studyId, async (transaction, study) => {
    await dropPositionsWithFewerItems(transaction, studyId, await transaction.countBy(Condition, { studyId }));
    if (await transaction.existsBy(StudyPosition, { studyId })) return study;
    throw new Refusal("CONFLICT", "No position has a response from every condition, so nothing would be left.");
  });
}

async function dropPositionsWithFewerItems(db: EntityManager, studyId: string, needed: number): Promise<void> {
  await db.sql`
    DELETE FROM study_positions position WHERE "studyId" = ${studyId}
      AND (SELECT count(*) FROM study_items WHERE "positionId" = position.id) < ${needed}`;
  await db.sql`
    DELETE FROM conditions condition WHERE "studyId" = ${studyId}
      AND NOT EXISTS (SELECT 1 FROM study_items WHERE "conditionId" = condition.id)`;
}
