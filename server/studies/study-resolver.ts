import { z } from "zod";
import { Experiment } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  IdArg,
  Int,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, oneOf, search } from "../graphql/list.ts";
import { READERS } from "../users/role.ts";
import { Condition } from "./condition.ts";
import { imbalanceOf, studyGiveaways } from "./opening.ts";
import { isUnblinded, Study, StudyState } from "./study.ts";
import { StudyEvent } from "./study-event.ts";
import { Giveaway, planOf, StudyPlan } from "./study-plan.ts";
import { StudyPosition } from "./study-position.ts";
import { readProgress, StudyProgress } from "./study-progress.ts";

const studies = defineList(Study, {
  filters: {
    search: search(["item.name"], "name"),
    state: oneOf("item.state", StudyState, "Only those in one of these states."),
    experimentId: equals("item.experimentId", () => ID, "Only those of this experiment."),
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    NAME: BY_NAME,
    STATE: { sql: "item.state", description: "By the name of the state." },
  },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
});

const size = (max: number): z.ZodOptional<z.ZodInt> => z.int().min(1).max(max).optional();
const sizesSchema = z.object({ raters: size(10_000), ratersPerItem: size(100), positions: size(20_000) });
const PAPER_RATERS = 8;

@Resolver(() => Study)
export class StudyResolver {
  @Query(READERS, () => studies.Connection, "Rating studies.")
  studies(@Ctx() context: Context, @Args(() => studies.Args) args: ListArgs): Promise<Connection<Study>> {
    return studies.page(context, args);
  }

  @Query(READERS, () => Study, "One study.", NULLABLE)
  study(@Ctx() { loaders }: Context, @IdArg("study") id: string): Promise<Study | null> {
    return loaders.byId(Study, id);
  }

  @FieldResolver(() => Experiment, "The experiment on whose comparison page it appears.", NULLABLE)
  experiment(@Root() study: Study, @Ctx() { loaders }: Context): Promise<Experiment | null> {
    return loaders.byId(Experiment, study.experimentId);
  }

  @FieldResolver(() => Boolean, "Whether ratings and results can be seen.")
  isUnblinded(@Root() study: Study): boolean {
    return isUnblinded(study);
  }

  @FieldResolver(() => Boolean, "Whether any of its positions come from generated games.")
  async hasSyntheticPositions(@Root() study: Study, @Ctx() { loaders }: Context): Promise<boolean> {
    return (await loaders.allBy(StudyPosition, "studyId", study.id)).some(({ isSynthetic }) => isSynthetic);
  }

  @FieldResolver(() => [Condition], "What it compares.")
  conditions(@Root() study: Study, @Ctx() { loaders }: Context): Promise<Condition[]> {
    return loaders.allBy(Condition, "studyId", study.id);
  }

  @FieldResolver(() => [StudyEvent], "What leads have done to it since it was a draft, oldest first.")
  events(@Root() study: Study, @Ctx() { loaders }: Context): Promise<StudyEvent[]> {
    return loaders.allBy(StudyEvent, "studyId", study.id);
  }

  @FieldResolver(() => StudyProgress, "How far it has come.")
  async progress(@Root() study: Study, @Ctx() { lab, loaders }: Context): Promise<StudyProgress> {
    const fetch = (ids: string[]): Promise<StudyProgress[]> => readProgress(lab.db, ids);
    return (await loaders.grouped("study progress", study.id, fetch, ({ studyId }) => studyId))[0];
  }

  @FieldResolver(() => String, "Why a draft cannot open yet. Null if it can.", NULLABLE)
  async obstacle(@Root() study: Study, @Ctx() { lab }: Context): Promise<string | null> {
    return study.state === "DRAFT" ? imbalanceOf(lab.db, study) : null;
  }

  @FieldResolver(() => [Giveaway], "Text that may break the blind. For leads, while it is a draft.", NULLABLE)
  async giveaways(@Root() study: Study, @Ctx() context: Context): Promise<Giveaway[] | null> {
    return forLeads(context, study.state === "DRAFT") ? studyGiveaways(context.lab.db, study) : null;
  }

  @FieldResolver(() => StudyPlan, "What difference the study, or one of another size, could detect.")
  async plan(
    @Root() study: Study,
    @Ctx() context: Context,
    @Arg("raters", () => Int, `How many annotators take part. ${PAPER_RATERS} unless given.`, NULLABLE) raters?: number,
    @Arg("ratersPerItem", () => Int, "The study's own unless given.", NULLABLE) ratersPerItem?: number,
    @Arg("positions", () => Int, "The study's own unless given.", NULLABLE) positions?: number,
  ): Promise<StudyPlan> {
    const given = validated(sizesSchema, { raters, ratersPerItem, positions });
    return planOf(study.rubric, {
      raters: given.raters ?? PAPER_RATERS,
      ratersPerItem: given.ratersPerItem ?? study.ratersPerItem,
      positions: given.positions ?? (await this.progress(study, context)).positions,
      conditions: (await this.conditions(study, context)).length,
    });
  }
}

@Resolver(() => Experiment)
export class ExperimentStudiesResolver {
  @FieldResolver(() => [Study], "Its rating studies.")
  studies(@Root() experiment: Experiment, @Ctx() { loaders }: Context): Promise<Study[]> {
    return loaders.allBy(Study, "experimentId", experiment.id);
  }
}
