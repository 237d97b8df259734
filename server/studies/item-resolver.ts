import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  ID,
  IdArg,
  InputType,
  Int,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { BY_CREATION, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Condition } from "./condition.ts";
import { addTutors, dropIncompletePositions, editItem, importResponses, removeFromDraft } from "./item-service.ts";
import { Study } from "./study.ts";
import { StudyItem } from "./study-item.ts";
import { requireUnblinded } from "./study-lock.ts";
import { StudyPosition } from "./study-position.ts";

const items = defineList(StudyItem, {
  filters: {
    search: search(["array_to_string(item.sentences, '')"], "guidance"),
    conditionId: equals("item.conditionId", () => ID, "Only this condition's."),
    positionId: equals("item.positionId", () => ID, "Only those on this position."),
    ids: {
      type: () => [ID],
      description: "Only these, such as a giveaway's.",
      where: (ids) => `item.id = ANY(${ids})`,
    },
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    POSITION: { sql: `(SELECT serial FROM study_positions WHERE id = item."positionId")`, description: "By position." },
  },
  defaultSort: { by: "POSITION", direction: "ASC" },
});

@InputType("Which tutors respond, and to what.")
class AddTutorsInput {
  @Field(() => [ID], "Each becomes a condition.")
  tutorIds!: string[];

  @Field(
    () => ID,
    "Draw mistakes from this dataset's test games. Without it, the study's own positions are used.",
    NULLABLE,
  )
  datasetId?: string | null;

  @Field(() => Int, "How many mistakes to draw. 30 unless given.", NULLABLE)
  positions?: number | null;
}

@Resolver(() => StudyItem)
export class ItemResolver {
  @Query(
    READERS,
    () => items.Connection,
    "A study's items: for leads while it is a draft, and for all once it is unblinded.",
  )
  async studyItems(
    @Ctx() context: Context,
    @IdArg("study", "studyId") studyId: string,
    @Args(() => items.Args) args: ListArgs,
  ): Promise<Connection<StudyItem>> {
    const study = found(await context.loaders.byId(Study, studyId), "study");
    if (!forLeads(context, study.state === "DRAFT")) requireUnblinded(study);
    return items.page(context, args, { studyId });
  }

  @FieldResolver(() => String, "What the tutor said.")
  guidance(@Root() item: StudyItem): string {
    return item.sentences.join("");
  }

  @FieldResolver(() => StudyPosition, "What it responds to.")
  position(@Root() item: StudyItem, @Ctx() { loaders }: Context): Promise<StudyPosition | null> {
    return loaders.byId(StudyPosition, item.positionId);
  }

  @FieldResolver(() => Condition, "Who wrote it. Null for an attention check.", NULLABLE)
  condition(@Root() item: StudyItem, @Ctx() { loaders }: Context): Promise<Condition | null> {
    return loaders.byId(Condition, item.conditionId);
  }

  @Mutation(LEADS, () => Study, "Adds the responses in a CSV, TSV, xlsx or JSON Lines file to a draft.")
  importResponses(
    @Ctx() { lab }: Context,
    @IdArg("study", "studyId") studyId: string,
    @Arg("uploadId", () => ID, "What `POST /files?name=NAME` answered.") uploadId: string,
    @Arg("condition", () => String, "For every row. Unless given, each row's own, or else its mode.", NULLABLE)
    condition?: string,
  ): Promise<Study> {
    return importResponses(lab, studyId, uploadId, { condition });
  }

  @Mutation(LEADS, () => Study, "Has tutors of this lab write responses for a draft.")
  addTutors(
    @Ctx() { lab }: Context,
    @IdArg("study", "studyId") studyId: string,
    @Arg("input", () => AddTutorsInput, "The tutors and the positions.") input: AddTutorsInput,
  ): Promise<Study> {
    return addTutors(lab, studyId, input);
  }

  @Mutation(LEADS, () => StudyItem, "Rewrites a response in a draft, as to take a giveaway out.")
  editStudyItem(
    @Ctx() { lab }: Context,
    @IdArg("item") id: string,
    @Arg("guidance", () => String, "The new text.") guidance: string,
  ): Promise<StudyItem> {
    return editItem(lab.db, id, { guidance });
  }

  @Mutation(LEADS, () => Study, "Takes a condition and its responses out of a draft.")
  removeCondition(@Ctx() { lab }: Context, @IdArg("condition") id: string): Promise<Study> {
    return removeFromDraft(lab.db, Condition, id);
  }

  @Mutation(LEADS, () => Study, "Takes a position and the responses to it out of a draft.")
  removeStudyPosition(@Ctx() { lab }: Context, @IdArg("position") id: string): Promise<Study> {
    return removeFromDraft(lab.db, StudyPosition, id);
  }

  @Mutation(LEADS, () => Study, "Takes the positions that some condition has no response for out of a draft.")
  dropIncompletePositions(@Ctx() { lab }: Context, @IdArg("study", "studyId") studyId: string): Promise<Study> {
    return dropIncompletePositions(lab.db, studyId);
  }
}
