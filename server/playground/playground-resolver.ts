import { Dataset } from "../datasets/dataset.ts";
import { type Connection, connectionType, PageArgs, pageOfArray } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Args, Ctx, Field, IdArg, NULLABLE, ObjectType, Query, Resolver } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { READERS } from "../users/role.ts";
import { mathPoolOf } from "./math-pool.ts";
import { Playground, PlaygroundInput } from "./playground.ts";
import { play } from "./playground-service.ts";

@ObjectType("A question that someone in a math dataset's pool has answered.")
class PoolQuestion {
  @Field(() => String, "Its name within the dataset.")
  item!: string;

  @Field(() => String, "Its text, where the source has it.", NULLABLE)
  question!: string | null;

  @Field(() => [String], "What it tests.")
  skills!: string[];
}

const PoolQuestionConnection = connectionType(PoolQuestion);

@Resolver()
export class PlaygroundResolver {
  @Query(
    READERS,
    () => Playground,
    "Has simulators answer one problem as one student, and again after guidance. Nothing is stored.",
  )
  playground(
    @Ctx() context: Context,
    @Arg("input", () => PlaygroundInput, "The student, the problem and the guidance.") input: PlaygroundInput,
  ): Promise<Playground> {
    return play(context, input);
  }

  @Query(READERS, () => PoolQuestionConnection, "The questions of a math dataset, for the playground.")
  async poolQuestions(
    @Ctx() { lab, loaders }: Context,
    @IdArg("dataset", "datasetId") datasetId: string,
    @Arg("search", () => String, "Text in the name, the question or a skill, in any letter case.", NULLABLE) search:
      | string
      | null,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<PoolQuestion>> {
    const { questions } = await mathPoolOf(lab.files, found(await loaders.byId(Dataset, datasetId), "dataset"));
    const wanted = search?.toLowerCase() ?? "";
    const matches = [...questions.values()].filter(({ item, question, skills }) =>
      [item, question, ...skills].some((text) => text?.toLowerCase().includes(wanted)),
    );
    return pageOfArray(matches, page);
  }
}
