import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Args, Ctx, Query, Resolver } from "../graphql/decorators.ts";
import { BY_CREATION, BY_NAME, defineList, type ListArgs, search } from "../graphql/list.ts";
import { READERS } from "../users/role.ts";
import { Tutor } from "./tutor.ts";

const tutors = defineList(Tutor, {
  filters: { search: search(["item.name", "item.description"], "name or description") },
  sorts: { CREATED_AT: BY_CREATION, NAME: BY_NAME },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@Resolver()
export class TutorResolver {
  @Query(READERS, () => tutors.Connection, "The tutors that can write a study's responses.")
  tutors(@Ctx() context: Context, @Args(() => tutors.Args) args: ListArgs): Promise<Connection<Tutor>> {
    return tutors.page(context, args);
  }
}
