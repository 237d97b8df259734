import type { EntityManager } from "typeorm";
import { type Annotator, pseudonymOf } from "../annotators/annotator.ts";
import { Study } from "../studies/study.ts";
import { fromStored } from "./answers.ts";
import type { Assignment } from "./assignment.ts";
import { standingOf } from "./queue.ts";
import type { RatingDesk, RatingProgress, RatingTask } from "./rating-desk.ts";

export async function taskOf(db: EntityManager, assignment: Assignment | null): Promise<RatingTask | null> {
  if (!assignment) return null;
  const { number, status, skipReason, itemId } = assignment;
  const [{ fen, wrongMove, sentences }] = await db.sql<RatingTask[]>`
    SELECT fen, "wrongMove", sentences FROM study_items item JOIN study_positions position ON position.id = "positionId"
    WHERE item.id = ${itemId}`;
  const [answers, draft] = [assignment.answers, assignment.draft].map(fromStored);
  return { number, status, fen, wrongMove, sentences, answers, draft, skipReason };
}

async function progressOf(db: EntityManager, study: Study, annotator: Annotator): Promise<RatingProgress> {
  const { given, rated, skipped, held, available } = await standingOf(db, study, annotator);
  return {
    given,
    rated,
    skipped,
    remaining: study.state === "CLOSED" || study.state === "DRAFT" ? 0 : held + available,
  };
}

export async function deskOf(db: EntityManager, annotator: Annotator): Promise<RatingDesk> {
  const study = await db.findOneByOrFail(Study, { id: annotator.studyId });
  // A draft's texts have not been checked for giveaways yet.
  const { name, instructions, studentProfile, rubric } =
    study.state === "DRAFT"
      ? { name: "A study in preparation", instructions: "", studentProfile: "", rubric: [] }
      : study;
  return {
    studyId: study.id,
    state: study.state,
    name,
    instructions,
    studentProfile,
    rubric,
    pseudonym: pseudonymOf(annotator),
    hasStarted: annotator.startedAt !== null,
    chessRating: annotator.chessRating,
    get progress() {
      return progressOf(db, study, annotator);
    },
  };
}
