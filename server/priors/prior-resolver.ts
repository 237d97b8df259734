import { Experiment } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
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
import { BY_CREATION, BY_NAME, defineList, type ListArgs, search } from "../graphql/list.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Prior } from "./prior.ts";
import { createPrior, deletePrior } from "./prior-service.ts";

const priors = defineList(Prior, {
  filters: { search: search(["item.name"], "name") },
  sorts: { CREATED_AT: BY_CREATION, NAME: BY_NAME, RATING: { sql: "item.rating", description: "By rating." } },
  defaultSort: { by: "RATING", direction: "ASC" },
});

@InputType("A Leela-format network as ONNX, gzipped or not.")
class CreatePriorInput {
  @Field(() => ID, "The uploaded file.")
  uploadId!: string;

  @Field(() => String, "The file's name unless given.", NULLABLE)
  name?: string | null;

  @Field(() => Int, "The number in the file's name unless given.", NULLABLE)
  rating?: number | null;
}

@Resolver(() => Experiment)
export class PriorResolver {
  @Query(READERS, () => priors.Connection, "The networks that an experiment can take as `priorIds`.")
  priors(@Ctx() context: Context, @Args(() => priors.Args) args: ListArgs): Promise<Connection<Prior>> {
    return priors.page(context, args);
  }

  @FieldResolver(() => [Prior], "The priors that it was launched with.")
  async chosenPriors(@Root() { priorIds }: Experiment, @Ctx() { loaders }: Context): Promise<Prior[]> {
    return (await Promise.all(priorIds.map((id) => loaders.byId(Prior, id)))).filter((prior) => prior !== null);
  }

  @Mutation(LEADS, () => Prior, "Tries a network and stores it. One that is stored with that rating is given back.")
  createPrior(
    @Ctx() { lab }: Context,
    @Arg("input", () => CreatePriorInput, "The network.") input: CreatePriorInput,
  ): Promise<Prior> {
    return createPrior(lab, input);
  }

  @Mutation(LEADS, () => ID, "Deletes a prior that no experiment uses.")
  async deletePrior(@Ctx() { lab }: Context, @IdArg("prior") id: string): Promise<string> {
    await deletePrior(lab, id);
    return id;
  }
}
