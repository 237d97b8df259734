import type { EntityManager } from "typeorm";
import type { Annotator } from "../annotators/annotator.ts";
import type { SignedIn } from "../graphql/context.ts";
import { Arg, Ctx, ID, Int, Mutation, NULLABLE, Query, Resolver } from "../graphql/decorators.ts";
import { EVERY_ROLE } from "../users/role.ts";
import { Answers, toStored } from "./answers.ts";
import { Assignment } from "./assignment.ts";
import { deskOf, taskOf } from "./blind-views.ts";
import { RatingDesk, RatingStep, RatingTask } from "./rating-desk.ts";
import {
  nextAssignment,
  saveDraft,
  seatOf,
  seatsOf,
  skipAssignment,
  startRating,
  submitRating,
} from "./rating-service.ts";

const StudyArg = (): ParameterDecorator =>
  Arg("studyId", () => ID, "Needed only with an account that rates in several.", NULLABLE);
const NumberArg = (): ParameterDecorator => Arg("number", () => Int, "The task's number.");

async function step(
  { lab: { db }, actor }: SignedIn,
  studyId: string | undefined,
  act: (db: EntityManager, annotator: Annotator) => Promise<Assignment | null>,
): Promise<RatingStep> {
  const annotator = await seatOf(db, actor, studyId);
  return { task: await taskOf(db, await act(db, annotator)), desk: await deskOf(db, annotator) };
}

@Resolver()
export class RatingResolver {
  @Query(EVERY_ROLE, () => [RatingDesk], "The studies that the caller rates in. A link has one.")
  async myStudies(@Ctx() { lab, actor }: SignedIn, @StudyArg() studyId?: string): Promise<RatingDesk[]> {
    return Promise.all((await seatsOf(lab.db, actor, studyId)).map((annotator) => deskOf(lab.db, annotator)));
  }

  @Query(EVERY_ROLE, () => RatingTask, "An item that the caller was given, to look at or correct.", NULLABLE)
  async myTask(
    @Ctx() { lab, actor }: SignedIn,
    @NumberArg() number: number,
    @StudyArg() studyId?: string,
  ): Promise<RatingTask | null> {
    const { id: annotatorId } = await seatOf(lab.db, actor, studyId);
    return taskOf(lab.db, await lab.db.findOneBy(Assignment, { annotatorId, number }));
  }

  @Mutation(EVERY_ROLE, () => RatingStep, "Records the caller's chess rating and gives them their first item.")
  startRating(
    @Ctx() context: SignedIn,
    @Arg("chessRating", () => Int, "Null for an unrated player.", NULLABLE) chessRating?: number,
    @StudyArg() studyId?: string,
  ): Promise<RatingStep> {
    return step(context, studyId, (db, annotator) => startRating(db, annotator, { chessRating }));
  }

  @Mutation(EVERY_ROLE, () => RatingStep, "Gives the item in the caller's hand again, or else a new one.")
  nextTask(@Ctx() context: SignedIn, @StudyArg() studyId?: string): Promise<RatingStep> {
    return step(context, studyId, nextAssignment);
  }

  @Mutation(EVERY_ROLE, () => Boolean, "Keeps unfinished answers, and keeps the item in the caller's hand.")
  async saveDraft(
    @Ctx() { lab, actor }: SignedIn,
    @NumberArg() number: number,
    @Arg("answers", () => Answers, "The answers so far.") answers: Answers,
    @StudyArg() studyId?: string,
  ): Promise<boolean> {
    await saveDraft(lab.db, await seatOf(lab.db, actor, studyId), number, toStored(answers));
    return true;
  }

  @Mutation(
    EVERY_ROLE,
    () => RatingStep,
    "Rates an item or corrects a rating, and gives the next. Sent twice, it counts once.",
  )
  submitRating(
    @Ctx() context: SignedIn,
    @NumberArg() number: number,
    @Arg("answers", () => Answers, "A value for every scale.") answers: Answers,
    @StudyArg() studyId?: string,
  ): Promise<RatingStep> {
    return step(context, studyId, (db, annotator) => submitRating(db, annotator, number, toStored(answers)));
  }

  @Mutation(EVERY_ROLE, () => RatingStep, "Returns an item to the queue for others, and gives the next.")
  skipTask(
    @Ctx() context: SignedIn,
    @NumberArg() number: number,
    @Arg("reason", () => String, "Why.") reason: string,
    @StudyArg() studyId?: string,
  ): Promise<RatingStep> {
    return step(context, studyId, (db, annotator) => skipAssignment(db, annotator, number, { reason }));
  }
}
