import { Adapter } from "../adapters/adapter.ts";
import { Experiment } from "../experiments/experiment.ts";
import { type Connection, connectionType, PageArgs, pageOfArray } from "../graphql/connection.ts";
import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  Float,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { equals, type ListArgs, search } from "../graphql/list.ts";
import { Job } from "../jobs/job.ts";
import { cancelGroup, progressOf, retryGroup } from "../jobs/job-group.ts";
import { defineJobGroupList } from "../jobs/job-group-list.ts";
import { Study } from "../studies/study.ts";
import { LEADS, READERS } from "../users/role.ts";
import { compareTutors } from "./comparison-service.ts";
import { draftStudy } from "./draft-study.ts";
import { HeldOutPosition } from "./held-out-position.ts";
import { launchTutorTraining } from "./launch-training.ts";
import { adapterOf } from "./reward-spec.ts";
import { TrainTutorsInput } from "./train-tutors-input.ts";
import { deleteTutorTraining, heldOutPositions, trainingById } from "./training-service.ts";
import { TutorComparison } from "./tutor-comparison.ts";
import { TutorCondition } from "./tutor-condition.ts";
import { TutorTraining, tutorTrainingStatus } from "./tutor-training.ts";

const STATUS = `(${tutorTrainingStatus("item")})`;

const trainings = defineJobGroupList(TutorTraining, STATUS, {
  search: search(["item.name", "item.recipeName"], "name or the recipe's"),
  experimentId: equals("item.experimentId", () => ID, "Only those of this experiment."),
  studyId: equals("item.studyId", () => ID, "Only the one that drafted this study."),
});

const HeldOutPositions = connectionType(HeldOutPosition);

@Resolver(() => TutorTraining)
export class TutorTrainingResolver {
  @Query(READERS, () => trainings.Connection, "Trainings of tutors against simulators.")
  tutorTrainings(
    @Ctx() context: Context,
    @Args(() => trainings.Args) args: ListArgs,
  ): Promise<Connection<TutorTraining>> {
    return trainings.page(context, args);
  }

  @Query(READERS, () => TutorTraining, "One tutor training.", NULLABLE)
  tutorTraining(@Ctx() { loaders }: Context, @IdArg("training") id: string): Promise<TutorTraining | null> {
    return loaders.byId(TutorTraining, id);
  }

  @FieldResolver(() => Experiment, "The experiment whose simulator gives the reward.")
  experiment(@Root() training: TutorTraining, @Ctx() { loaders }: Context): Promise<Experiment | null> {
    return loaders.byId(Experiment, training.experimentId);
  }

  @FieldResolver(() => Adapter, "That simulator's weights, once they are trained.", NULLABLE)
  adapter(@Root() training: TutorTraining, @Ctx() { lab }: Context): Promise<Adapter | null> {
    return adapterOf(lab.db, training);
  }

  @FieldResolver(() => Study, "The blind study of its conditions, drafted when the last has been checked.", NULLABLE)
  study(@Root() training: TutorTraining, @Ctx() { loaders }: Context): Promise<Study | null> {
    return loaders.byId(Study, training.studyId);
  }

  @FieldResolver(() => [Job], "Its own jobs. They are among the experiment's too.")
  jobs(@Root() training: TutorTraining, @Ctx() { loaders }: Context): Promise<Job[]> {
    return loaders.allBy(Job, "tutorTrainingId", training.id);
  }

  @FieldResolver(() => Float, "How far its jobs have come, from 0 to 1.")
  async progress(@Root() training: TutorTraining, @Ctx() context: Context): Promise<number> {
    return progressOf(await this.jobs(training, context));
  }

  @FieldResolver(() => [TutorCondition], "Its conditions, finished or not, the one without RL first.")
  conditions(@Root() training: TutorTraining, @Ctx() { loaders }: Context): Promise<TutorCondition[]> {
    return loaders.allBy(TutorCondition, "trainingId", training.id);
  }

  @FieldResolver(() => TutorComparison, "What differs between its conditions, and what the checks say so far.")
  comparison(@Root() training: TutorTraining, @Ctx() context: Context): Promise<TutorComparison> {
    return compareTutors(context, training);
  }

  @FieldResolver(
    () => HeldOutPositions,
    "What each condition wrote. Positions that are being rated blind are left out.",
  )
  async heldOutPositions(
    @Root() training: TutorTraining,
    @Ctx() { lab }: Context,
    @Args(() => PageArgs) args: PageArgs,
    @Arg("studentId", () => ID, "Only this student's mistakes.", NULLABLE) studentId?: string | null,
    @Arg("search", () => String, "Text in some condition's guidance, in any letter case.", NULLABLE) search?:
      | string
      | null,
  ): Promise<Connection<HeldOutPosition>> {
    return pageOfArray(await heldOutPositions(lab, training, { studentId, search }), args);
  }

  @Mutation(LEADS, () => TutorTraining, "Queues the tutor conditions and their checks, and then drafts their study.")
  async trainTutors(
    @Ctx() { lab }: Context,
    @Arg("input", () => TrainTutorsInput, "The experiment and the recipe.") input: TrainTutorsInput,
  ): Promise<TutorTraining> {
    return trainingById(lab.db, await launchTutorTraining(lab, input));
  }

  @Mutation(LEADS, () => Study, "Drafts a new study of the conditions that have been checked so far.")
  draftTutorStudy(@Ctx() { lab }: Context, @IdArg("training") id: string): Promise<Study> {
    return lab.db.transaction(async (db) => draftStudy(db, lab.files, await trainingById(db, id)));
  }

  @Mutation(LEADS, () => TutorTraining, "Cancels its unfinished jobs.")
  async cancelTutorTraining(@Ctx() { lab, actor }: SignedIn, @IdArg("training") id: string): Promise<TutorTraining> {
    await cancelGroup(lab, "tutor training", await trainingById(lab.db, id), actor.name);
    return trainingById(lab.db, id);
  }

  @Mutation(LEADS, () => TutorTraining, "Queues its failed and cancelled jobs again. What succeeded is kept.")
  async retryTutorTraining(@Ctx() { lab, actor }: SignedIn, @IdArg("training") id: string): Promise<TutorTraining> {
    await retryGroup(lab, "tutor training", await trainingById(lab.db, id), actor.name);
    return trainingById(lab.db, id);
  }

  @Mutation(LEADS, () => ID, "Deletes a tutor training with its jobs, tutors and checks. Its study stays.")
  async deleteTutorTraining(@Ctx() { lab }: Context, @IdArg("training") id: string): Promise<string> {
    await deleteTutorTraining(lab, id);
    return id;
  }
}
