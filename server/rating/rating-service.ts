import { isDeepStrictEqual } from "node:util";
import { type EntityManager, MoreThan } from "typeorm";
import { z } from "zod";
import { type Answers, faultInDraft, faultInRating } from "../../core/studies/answers.ts";
import { Annotator } from "../annotators/annotator.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Study } from "../studies/study.ts";
import { StudyItem } from "../studies/study-item.ts";
import { requireState, withStudy } from "../studies/study-lock.ts";
import type { Actor } from "../users/authentication.ts";
import { Assignment } from "./assignment.ts";
import { currentAssignment, hasRoom, holdEnd } from "./queue.ts";

/** The caller's places in studies, by their link or their account. */
export function seatsOf(db: EntityManager, { tokenId, userId }: Actor, studyId?: string | null): Promise<Annotator[]> {
  const valid = { expiresAt: MoreThan(new Date()), ...(studyId && { studyId }) };
  return db.find(Annotator, { where: { ...valid, ...(userId ? { userId } : { tokenId }) }, order: { serial: "DESC" } });
}

export async function seatOf(db: EntityManager, actor: Actor, studyId?: string | null): Promise<Annotator> {
  const [seat, another] = await seatsOf(db, actor, studyId);
  if (another) throw new Refusal("BAD_USER_INPUT", "You rate in several studies. Name one.", "studyId");
  if (!seat) throw new Refusal("NOT_FOUND", "You have no place in such a study, or it has expired. Ask its lead.");
  return seat;
}

export async function startRating(db: EntityManager, annotator: Annotator, input: object): Promise<Assignment | null> {
  const { chessRating } = validated(z.object({ chessRating: z.int().min(100).max(3500).optional() }), input);
  return withStudy(db, annotator.studyId, async (transaction, study) => {
    requireState(study, ["OPEN", "PAUSED"], "start rating");
    const details = { chessRating: chessRating ?? null, startedAt: annotator.startedAt ?? new Date() };
    await transaction.update(Annotator, annotator.id, details);
    return currentAssignment(transaction, study, Object.assign(annotator, details));
  });
}

export function nextAssignment(db: EntityManager, annotator: Annotator): Promise<Assignment | null> {
  if (!annotator.startedAt) throw new Refusal("CONFLICT", "Give your chess rating with `startRating` first.");
  return withStudy(db, annotator.studyId, (transaction, study) => currentAssignment(transaction, study, annotator));
}

function withAssignment<Result>(
  db: EntityManager,
  annotator: Annotator,
  number: number,
  work: (transaction: EntityManager, study: Study, assignment: Assignment) => Promise<Result>,
): Promise<Result> {
  return withStudy(db, annotator.studyId, async (transaction, study) => {
    requireState(study, ["OPEN", "PAUSED"], "change your answers");
    return work(
      transaction,
      study,
      found(await transaction.findOneBy(Assignment, { annotatorId: annotator.id, number }), "item"),
    );
  });
}

async function requireSound(
  db: EntityManager,
  study: Study,
  { itemId }: Assignment,
  answers: Answers,
  faultIn: typeof faultInDraft,
): Promise<void> {
  const { sentences } = await db.findOneByOrFail(StudyItem, { id: itemId });
  const fault = faultIn(answers, study.rubric, sentences.length);
  if (fault) throw new Refusal("BAD_USER_INPUT", fault, "answers");
}

function answeredNow({ seconds, createdAt }: Assignment): Pick<Assignment, "seconds" | "submittedAt" | "draft"> {
  return { seconds: seconds ?? (Date.now() - Number(createdAt)) / 1000, submittedAt: new Date(), draft: null };
}

/** A draft is a sign of work, so it also renews the hold. */
export function saveDraft(db: EntityManager, annotator: Annotator, number: number, draft: Answers): Promise<void> {
  return withAssignment(db, annotator, number, async (transaction, study, assignment) => {
    await requireSound(transaction, study, assignment, draft, faultInDraft);
    const renews = assignment.status === "HELD" && (await hasRoom(transaction, study, assignment));
    await transaction.update(Assignment, assignment.id, { draft, ...(renews && { heldUntil: holdEnd(study) }) });
  });
}

/** Resolves to the next assignment. Sending the same answers again changes nothing. */
export function submitRating(
  db: EntityManager,
  annotator: Annotator,
  number: number,
  answers: Answers,
): Promise<Assignment | null> {
  return withAssignment(db, annotator, number, async (transaction, study, assignment) => {
    await requireSound(transaction, study, assignment, answers, faultInRating);
    if (!(await hasRoom(transaction, study, assignment))) {
      throw new Refusal(
        "CONFLICT",
        "Others have rated this item since you were given it, so it needs no more ratings.",
        "number",
      );
    }
    const corrections = assignment.corrections + (assignment.status === "RATED" ? 1 : 0);
    const rating = { ...answeredNow(assignment), status: "RATED", answers, corrections, skipReason: null } as const;
    await transaction.update(
      Assignment,
      assignment.id,
      isDeepStrictEqual(assignment.answers, answers) ? { draft: null } : rating,
    );
    return currentAssignment(transaction, study, annotator);
  });
}

export function skipAssignment(
  db: EntityManager,
  annotator: Annotator,
  number: number,
  input: object,
): Promise<Assignment | null> {
  const { reason } = validated(z.object({ reason: z.string().trim().min(1, "say why").max(1000) }), input);
  return withAssignment(db, annotator, number, async (transaction, study, assignment) => {
    if (assignment.status === "RATED")
      throw new Refusal("CONFLICT", "You have rated this item. You can correct the rating.");
    await transaction.update(Assignment, assignment.id, {
      ...answeredNow(assignment),
      status: "SKIPPED",
      skipReason: reason,
    });
    return currentAssignment(transaction, study, annotator);
  });
}
