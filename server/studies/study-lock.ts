import type { EntityManager } from "typeorm";
import { found, Refusal } from "../graphql/errors.ts";
import { isUnblinded, Study, type StudyState } from "./study.ts";

/** Every write to a study takes its row's lock, so that what `work` reads stays true until it has written. */
export function withStudy<Result>(
  db: EntityManager,
  id: string,
  work: (transaction: EntityManager, study: Study) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (transaction) => {
    const study = await transaction
      .createQueryBuilder(Study, "study")
      .where({ id })
      .setLock("for_no_key_update")
      .getOne();
    return work(transaction, found(study, "study"));
  });
}

export function requireState({ state }: Study, allowed: StudyState[], doing: string): void {
  if (allowed.includes(state)) return;
  throw new Refusal(
    "CONFLICT",
    `The study is ${state === "DRAFT" ? "a draft" : state.toLowerCase()}, so you cannot ${doing}.`,
  );
}

export function withDraft<Result>(
  db: EntityManager,
  id: string,
  work: (transaction: EntityManager, study: Study) => Promise<Result>,
): Promise<Result> {
  return withStudy(db, id, (transaction, study) => {
    requireState(study, ["DRAFT"], "change its items");
    return work(transaction, study);
  });
}

export function requireNoImport({ importingAfter }: Study): void {
  if (importingAfter)
    throw new Refusal("CONFLICT", "Ratings are being imported into the study. Try again in a moment.");
}

export function requireUnblinded(study: Study): void {
  requireNoImport(study);
  if (!isUnblinded(study)) throw new Refusal("CONFLICT", "The study is blind until it is closed.");
}
