import { Annotator } from "../annotators/annotator.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Args, Ctx, FieldResolver, ID, IdArg, NULLABLE, Query, Resolver, Root } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { BY_CREATION, defineList, equals, type ListArgs, oneOf, search } from "../graphql/list.ts";
import { Answers, fromStored } from "../rating/answers.ts";
import { Assignment, AssignmentStatus } from "../rating/assignment.ts";
import { Study } from "../studies/study.ts";
import { StudyItem } from "../studies/study-item.ts";
import { requireUnblinded } from "../studies/study-lock.ts";
import { READERS } from "../users/role.ts";

const textSearch = search(["item.answers ->> 'comment'", "item.skipReason"], "comment or the reason for skipping");
/** Few have any, and an index holds those. */
const HAS_TEXT = `item.answers ->> 'comment' <> '' OR item."skipReason" IS NOT NULL`;

const assignments = defineList(Assignment, {
  filters: {
    search: {
      ...textSearch,
      where: (text, ...rest) => `${text} = '' OR ((${HAS_TEXT}) AND ${textSearch.where(text, ...rest)})`,
    },
    status: oneOf("item.status", AssignmentStatus, "Only those with one of these statuses."),
    annotatorId: equals("item.annotatorId", () => ID, "Only this annotator's."),
    conditionId: {
      type: () => ID,
      description: "Only those of this condition's items.",
      where: (id) => `item.itemId IN (SELECT id FROM study_items WHERE "conditionId" = ${id})`,
    },
  },
  sorts: { CREATED_AT: BY_CREATION, SECONDS: { sql: "coalesce(item.seconds, -1)", description: "By time taken." } },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
  indexes: ["assignments_unrated_idx", "assignments_by_seconds_idx", "assignments_with_text_idx"],
});

@Resolver(() => Assignment)
export class AssignmentResolver {
  @Query(READERS, () => assignments.Connection, "A study's ratings and skips, once it is closed or unblinded.")
  async assignments(
    @Ctx() context: Context,
    @IdArg("study", "studyId") studyId: string,
    @Args(() => assignments.Args) args: ListArgs,
  ): Promise<Connection<Assignment>> {
    requireUnblinded(found(await context.loaders.byId(Study, studyId), "study"));
    return assignments.page(context, args, { studyId });
  }

  @FieldResolver(() => Answers, "The rating.", NULLABLE)
  answers(@Root() assignment: Assignment): Answers | null {
    return fromStored(assignment.answers);
  }

  @FieldResolver(() => Annotator, "Who was given it.")
  annotator(@Root() assignment: Assignment, @Ctx() { loaders }: Context): Promise<Annotator | null> {
    return loaders.byId(Annotator, assignment.annotatorId);
  }

  @FieldResolver(() => StudyItem, "What they were given.")
  item(@Root() assignment: Assignment, @Ctx() { loaders }: Context): Promise<StudyItem | null> {
    return loaders.byId(StudyItem, assignment.itemId);
  }
}

/** Items are reached only in a draft, which has no assignments, and after unblinding. */
@Resolver(() => StudyItem)
export class ItemAssignmentsResolver {
  @FieldResolver(() => [Assignment], "Its ratings and skips.")
  assignments(@Root() item: StudyItem, @Ctx() { loaders }: Context): Promise<Assignment[]> {
    return loaders.allBy(Assignment, "itemId", item.id);
  }
}
