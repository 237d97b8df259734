import { GraphQLJSONObject } from "graphql-scalars";
import { z } from "zod";
import { type RecipeFamily, recipeSchemaOf } from "../../core/recipes.ts";
import type { Domain } from "../../core/records.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  Field,
  ID,
  IdArg,
  InputType,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
} from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, search } from "../graphql/list.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Recipe, RecipeFamilyEnum } from "./recipe.ts";
import { createRecipe, deleteRecipe } from "./recipe-service.ts";

const recipes = defineList(Recipe, {
  filters: {
    search: search(["item.name", "item.description"], "name or description"),
    domain: equals("item.domain", () => DomainEnum, "Only those for this domain."),
    family: equals("item.family", () => RecipeFamilyEnum, "Only those of this family."),
  },
  sorts: { CREATED_AT: BY_CREATION, NAME: BY_NAME },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@InputType("A recipe, as changes to another.")
class CreateRecipeInput {
  @Field(() => String, "Lower-case letters, digits, dots and hyphens.")
  name!: string;

  @Field(() => String, "What it is good for.", NULLABLE)
  description?: string | null;

  @Field(() => DomainEnum, "CHESS unless given.", NULLABLE)
  domain?: Domain | null;

  @Field(() => String, "The recipe to start from. `compact` unless given.", NULLABLE)
  basedOn?: string | null;

  @Field(() => GraphQLJSONObject, "The settings that differ.")
  settings!: object;
}

@Resolver()
export class RecipeResolver {
  @Query(READERS, () => recipes.Connection, "Recipes.")
  recipes(@Ctx() context: Context, @Args(() => recipes.Args) args: ListArgs): Promise<Connection<Recipe>> {
    return recipes.page(context, args);
  }

  @Query(READERS, () => GraphQLJSONObject, "The meaning and bounds of every setting, as a JSON Schema.", NULLABLE)
  recipeSchema(
    @Arg("domain", () => DomainEnum, "The recipe's domain.", { defaultValue: "chess" }) domain: Domain,
    @Arg("family", () => RecipeFamilyEnum, "The recipe's family.", { defaultValue: "COMPACT" }) family: RecipeFamily,
  ): object | undefined {
    const schema = recipeSchemaOf(domain, family);
    return schema && z.toJSONSchema(schema, { unrepresentable: "any" });
  }

  @Mutation(LEADS, () => Recipe, "Checks and stores a recipe.")
  createRecipe(
    @Ctx() { lab }: Context,
    @Arg("input", () => CreateRecipeInput, "The recipe.") input: CreateRecipeInput,
  ): Promise<Recipe> {
    return createRecipe(lab.db, input);
  }

  @Mutation(LEADS, () => ID, "Deletes a lead's recipe. Experiments keep their copy of its settings.")
  async deleteRecipe(@Ctx() { lab }: Context, @IdArg("recipe") id: string): Promise<string> {
    await deleteRecipe(lab.db, id);
    return id;
  }
}
