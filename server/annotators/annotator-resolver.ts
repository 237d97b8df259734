import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads, type SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { BY_CREATION, defineList, type ListArgs, search } from "../graphql/list.ts";
import { LEADS } from "../users/role.ts";
import { Annotator, pseudonymOf, ratedBy } from "./annotator.ts";
import { inviteAnnotator, renewAnnotator, revokeAnnotator } from "./annotator-service.ts";

const annotators = defineList(Annotator, {
  filters: { search: search(["item.label", "'A' || to_char(item.number, 'FM99900')"], "label or pseudonym") },
  sorts: {
    CREATED_AT: BY_CREATION,
    RATED: { sql: `(${ratedBy("item")})`, description: "By how many items they have rated." },
    CHESS_RATING: { sql: "coalesce(item.chessRating, -1)", description: "By chess rating, the unrated lowest." },
  },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@ObjectType("An annotator, with the only copy of their link.")
class AnnotatorLink {
  @Field(() => String, "For this one person. It works on any device until it expires or is revoked.")
  url!: string;

  @Field(() => Annotator, "The annotator.")
  annotator!: Annotator;
}

const DaysArg = (): ParameterDecorator => Arg("expiresInDays", () => Float, "14 unless given.", NULLABLE);

@Resolver(() => Annotator)
export class AnnotatorResolver {
  @Query(LEADS, () => annotators.Connection, "A study's annotators, with their progress.")
  annotators(
    @Ctx() context: Context,
    @IdArg("study", "studyId") studyId: string,
    @Args(() => annotators.Args) args: ListArgs,
  ): Promise<Connection<Annotator>> {
    return annotators.page(context, args, { studyId });
  }

  @FieldResolver(() => String, "What results and exports call them, such as A03.")
  pseudonym(@Root() annotator: Annotator): string {
    return pseudonymOf(annotator);
  }

  @FieldResolver(() => String, "The lead's note of who they are. Leads only.", NULLABLE)
  label(@Root() annotator: Annotator, @Ctx() context: Context): string | null {
    return forLeads(context, annotator.label);
  }

  @Mutation(LEADS, () => AnnotatorLink, "Adds an annotator and makes their link. They need no account.")
  inviteAnnotator(
    @Ctx() { lab, actor }: SignedIn,
    @IdArg("study", "studyId") studyId: string,
    @Arg("label", () => String, "Who they are, for leads' eyes.", NULLABLE) label?: string,
    @Arg(
      "userId",
      () => ID,
      "An annotator's account, or your own, to rate while signed in. Asking again renews it.",
      NULLABLE,
    )
    userId?: string,
    @DaysArg() expiresInDays?: number,
  ): Promise<AnnotatorLink> {
    return inviteAnnotator(lab, studyId, { label, userId, expiresInDays }, actor);
  }

  @Mutation(
    LEADS,
    () => AnnotatorLink,
    "Gives an annotator a new link to their work so far. The old one stops working.",
  )
  renewAnnotator(
    @Ctx() { lab }: Context,
    @IdArg("annotator") id: string,
    @DaysArg() expiresInDays?: number,
  ): Promise<AnnotatorLink> {
    return renewAnnotator(lab, id, { expiresInDays });
  }

  @Mutation(LEADS, () => Annotator, "Ends an annotator's access. Their ratings stay.")
  revokeAnnotator(@Ctx() { lab, actor }: SignedIn, @IdArg("annotator") id: string): Promise<Annotator> {
    return revokeAnnotator(lab, id, actor);
  }
}
