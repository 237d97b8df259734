import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, FieldResolver, Float, IdArg, Int, NULLABLE, Query, Resolver, Root } from "../graphql/decorators.ts";
import { READERS } from "../users/role.ts";
import {
  attentionIn,
  chancesAfter,
  findQuestions,
  findStudents,
  MAX_DELAY_DAYS,
  MOST_MATCHES,
  masteryBySkill,
  traceStudent,
} from "./student-service.ts";
import {
  AttentionMaps,
  DelayedChance,
  LoggedStudent,
  SkillMastery,
  TracedQuestion,
  TracedStudent,
} from "./traced-student.ts";

const USUAL_DELAYS = [0, 1 / 96, 1 / 24, 1 / 4, 0.5, 1, 2, 4, 7, 14, 30, 60, 90];
const ITEM = "An item of the log, as the files name it.";

@Resolver(() => TracedStudent)
export class TracedStudentResolver {
  @Query(READERS, () => [LoggedStudent], `The first ${MOST_MATCHES} of a tracing's students who match.`)
  tracedStudents(
    @Ctx() context: Context,
    @IdArg("tracing", "tracingId") tracingId: string,
    @Arg("search", () => String, "Text in the pseudonym or, for a lead, the outside name.", NULLABLE) search?: string,
  ): Promise<LoggedStudent[]> {
    return findStudents(context, tracingId, search ?? "");
  }

  @Query(READERS, () => TracedStudent, "What a tracing's model says about one student: chances, mastery, attention.")
  tracedStudent(
    @Ctx() context: Context,
    @IdArg("tracing", "tracingId") tracingId: string,
    @Arg("student", () => String, "Their pseudonym.") student: string,
    @Arg("model", () => String, "The first that has succeeded unless given.", NULLABLE) model?: string,
  ): Promise<TracedStudent> {
    return traceStudent(context, tracingId, student, model);
  }

  @FieldResolver(() => Float, "The chance that they answer an item correctly, were it their next question.")
  async chance(
    @Root() student: TracedStudent,
    @Ctx() { lab }: Context,
    @Arg("item", () => String, ITEM) item: string,
    @Arg(
      "delayDays",
      () => Float,
      `Days without practice since their last answer in the log, up to ${MAX_DELAY_DAYS}. The default, 0, is their next question after their usual pause, and not today.`,
      NULLABLE,
    )
    delayDays?: number,
  ): Promise<number> {
    return (await chancesAfter(lab, student, item, [delayDays ?? 0]))[0];
  }

  @FieldResolver(() => [DelayedChance], "`chance` at delays from none to 90 days. Empty without real times.")
  async chanceByDelay(
    @Root() student: TracedStudent,
    @Ctx() { lab }: Context,
    @Arg("item", () => String, ITEM) item: string,
  ): Promise<DelayedChance[]> {
    const chances = await chancesAfter(lab, student, item, student.log.hasTimes ? USUAL_DELAYS : []);
    return chances.map((chance, index) => ({ chance, delayDays: USUAL_DELAYS[index] }));
  }

  @FieldResolver(() => [TracedQuestion], `The first ${MOST_MATCHES} of the log's items that match, their latest first.`)
  questions(
    @Root() student: TracedStudent,
    @Arg("search", () => String, "Text in the item or its skill.", NULLABLE) search?: string,
  ): TracedQuestion[] {
    return findQuestions(student, search ?? "");
  }

  @FieldResolver(() => [SkillMastery], "For their most practised skills, the predicted chance over time.")
  mastery(@Root() student: TracedStudent, @Ctx() { lab }: Context): Promise<SkillMastery[]> {
    return masteryBySkill(lab, student);
  }

  @FieldResolver(() => AttentionMaps, "Which earlier answers each prediction rests on.")
  attention(
    @Root() student: TracedStudent,
    @Ctx() { lab }: Context,
    @Arg("window", () => Int, "From 1, the default, to `windowCount`.", NULLABLE) window?: number,
  ): Promise<AttentionMaps> {
    return attentionIn(lab, student, window ?? 1);
  }
}
