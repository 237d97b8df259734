import type { Domain } from "../../core/records.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Args, Ctx, Field, ID, IdArg, InputType, Mutation, Query, Resolver } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { LEADS, READERS } from "../users/role.ts";
import { GuidanceMode } from "./guidance-mode.ts";
import { createGuidanceMode, deleteGuidanceMode } from "./guidance-mode-service.ts";

const modes = defineList(GuidanceMode, {
  filters: {
    search: search(["item.key", "item.name", "item.description"], "key, name or description"),
    domain: equals("item.domain", () => DomainEnum, "Only those of this domain."),
  },
  sorts: { CREATED_AT: BY_CREATION, NAME: BY_NAME, DOMAIN: { sql: "item.domain", description: "By domain." } },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@InputType("A teaching style of your own.")
class CreateGuidanceModeInput {
  @Field(() => DomainEnum, "Where it is used.")
  domain!: Domain;

  @Field(() => String, "Lower-case letters, digits and underscores.")
  key!: string;

  @Field(() => String, "What people call it.")
  name!: string;

  @Field(() => String, "How a tutor teaches in it.")
  description!: string;

  @Field(() => Boolean, "Whether its guidance spells the correction out.")
  statesAnswer!: boolean;
}

@Resolver()
export class GuidanceModeResolver {
  @Query(READERS, () => modes.Connection, "Guidance modes.")
  guidanceModes(@Ctx() context: Context, @Args(() => modes.Args) args: ListArgs): Promise<Connection<GuidanceMode>> {
    return modes.page(context, args);
  }

  @Mutation(LEADS, () => GuidanceMode, "Adds a guidance mode.")
  createGuidanceMode(
    @Ctx() { lab }: Context,
    @Arg("input", () => CreateGuidanceModeInput, "The mode.") input: CreateGuidanceModeInput,
  ): Promise<GuidanceMode> {
    return createGuidanceMode(lab.db, input);
  }

  @Mutation(LEADS, () => ID, "Deletes a guidance mode that a lead added.")
  async deleteGuidanceMode(@Ctx() { lab }: Context, @IdArg("guidance mode") id: string): Promise<string> {
    await deleteGuidanceMode(lab.db, id);
    return id;
  }
}
