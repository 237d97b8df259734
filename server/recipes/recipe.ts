import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity } from "typeorm";
import type { CompactRecipe } from "../../core/recipes.ts";
import { Row } from "../database/row.ts";
import { Field, ObjectType } from "../graphql/decorators.ts";

@Entity("recipes")
@ObjectType("Validated training settings.")
export class Recipe extends Row {
  @Column("text", { unique: true })
  @Field(() => String, "What `--recipe` and `launchExperiment` call it.")
  name!: string;

  @Column("text")
  @Field(() => String, "What it is good for.")
  description!: string;

  @Column("jsonb")
  @Field(() => GraphQLJSONObject, "Every setting. `recipeSchema` describes them.")
  settings!: CompactRecipe;

  @Column("boolean")
  @Field(() => Boolean, "Whether it comes with StudentSim Lab.")
  builtIn!: boolean;
}
