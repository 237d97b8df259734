import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Ctx,
  Field,
  Float,
  ID,
  IdArg,
  InputType,
  Int,
  Mutation,
  NULLABLE,
  Resolver,
} from "../graphql/decorators.ts";
import { LEADS } from "../users/role.ts";
import { Scale } from "./scale.ts";
import { SETTINGS, Study } from "./study.ts";
import { createStudy, deleteStudy, moveStudy, unblindEarly, updateStudy } from "./study-service.ts";

@InputType("A study's settings. What is left out stays as it is, or in a new study takes its default.")
class StudyInput {
  @Field(() => String, `${SETTINGS.name} A new study needs one.`, NULLABLE)
  name?: string | null;

  @Field(() => ID, "The experiment on whose comparison page it appears. In an update, null detaches it.", NULLABLE)
  experimentId?: string | null;

  @Field(() => String, SETTINGS.instructions, NULLABLE)
  instructions?: string | null;

  @Field(() => String, SETTINGS.studentProfile, NULLABLE)
  studentProfile?: string | null;

  @Field(() => [Scale], `${SETTINGS.rubric} By default accuracy, guidance and personalization.`, NULLABLE)
  rubric?: Scale[] | null;

  @Field(() => Int, `${SETTINGS.ratersPerItem} 3 by default.`, NULLABLE)
  ratersPerItem?: number | null;

  @Field(() => Int, SETTINGS.itemsPerAnnotator, NULLABLE)
  itemsPerAnnotator?: number | null;

  @Field(() => Int, SETTINGS.attentionCheckEvery, NULLABLE)
  attentionCheckEvery?: number | null;

  @Field(() => Float, `${SETTINGS.holdMinutes} 30 by default.`, NULLABLE)
  holdMinutes?: number | null;

  @Field(() => Int, SETTINGS.seed, NULLABLE)
  seed?: number | null;
}

@Resolver()
export class StudyMutations {
  @Mutation(LEADS, () => Study, "Makes a draft. Fill it with `importResponses` or `addTutors`.")
  createStudy(
    @Ctx() { lab }: Context,
    @Arg("input", () => StudyInput, "Its settings.") input: StudyInput,
  ): Promise<Study> {
    return createStudy(lab.db, input);
  }

  @Mutation(
    LEADS,
    () => Study,
    "Changes a draft. Later only `experimentId`, `itemsPerAnnotator` and `holdMinutes` can change.",
  )
  updateStudy(
    @Ctx() { lab, actor }: SignedIn,
    @IdArg("study") id: string,
    @Arg("input", () => StudyInput, "The settings to change.") input: StudyInput,
  ): Promise<Study> {
    return updateStudy(lab.db, id, input, actor.name);
  }

  @Mutation(LEADS, () => Study, "Opens a draft or a paused study. From then on its items and rubric are fixed.")
  openStudy(
    @Ctx() { lab, actor }: SignedIn,
    @IdArg("study") id: string,
    @Arg("acceptGiveaways", () => Boolean, "Open a draft in spite of its `giveaways`. This is logged.", NULLABLE)
    acceptGiveaways?: boolean,
  ): Promise<Study> {
    return moveStudy(lab.db, id, "OPEN", actor.name, acceptGiveaways);
  }

  @Mutation(LEADS, () => Study, "Stops handing out items. The study stays blind.")
  pauseStudy(@Ctx() { lab, actor }: SignedIn, @IdArg("study") id: string): Promise<Study> {
    return moveStudy(lab.db, id, "PAUSED", actor.name);
  }

  @Mutation(LEADS, () => Study, "Ends rating for good and shows the results. Close a draft to import ratings into it.")
  closeStudy(@Ctx() { lab, actor }: SignedIn, @IdArg("study") id: string): Promise<Study> {
    return moveStudy(lab.db, id, "CLOSED", actor.name);
  }

  @Mutation(LEADS, () => Study, "Shows the results before the study closes. They say so from then on.")
  unblindStudy(
    @Ctx() { lab, actor }: SignedIn,
    @IdArg("study") id: string,
    @Arg("reason", () => String, "Shown with the results.") reason: string,
  ): Promise<Study> {
    return unblindEarly(lab.db, id, { reason }, actor.name);
  }

  @Mutation(LEADS, () => ID, "Deletes a study with its items, links and ratings.")
  async deleteStudy(@Ctx() { lab }: Context, @IdArg("study") id: string): Promise<string> {
    await deleteStudy(lab.db, id);
    return id;
  }
}
