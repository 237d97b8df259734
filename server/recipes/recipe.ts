import { GraphQLJSONObject } from "graphql-scalars";
import { Column, Entity, Unique } from "typeorm";
import type { RecipeFamily } from "../../core/recipes.ts";
import type { Domain } from "../../core/records.ts";
import { Row } from "../database/row.ts";
import { defineEnum, Field, ObjectType } from "../graphql/decorators.ts";
import { DomainEnum } from "../graphql/domain.ts";

export const RecipeFamilyEnum = defineEnum("RecipeFamily", "What a recipe trains.", {
  COMPACT: "A small network, on a CPU.",
  LANGUAGE_MODEL: "LoRA adapters on a language model, as in the paper.",
  COMPACT_TUTOR: "A tutor that chooses what templates say, on a CPU.",
  LANGUAGE_MODEL_TUTOR: "A tutor that is a language model, as in the paper.",
} satisfies Record<RecipeFamily, string>);

@Entity("recipes")
@Unique(["domain", "name"])
@ObjectType("Validated training settings.")
export class Recipe extends Row {
  @Column("text")
  @Field(() => DomainEnum, "The domain that it is for. Names are unique within one.")
  domain!: Domain;

  @Column("text")
  @Field(() => RecipeFamilyEnum, "What it trains.")
  family!: RecipeFamily;

  @Column("text")
  @Field(() => String, "What `--recipe` and `launchExperiment` call it.")
  name!: string;

  @Column("text")
  @Field(() => String, "What it is good for.")
  description!: string;

  @Column("jsonb")
  @Field(() => GraphQLJSONObject, "Every setting. `recipeSchema` describes them.")
  settings!: object;

  @Column("boolean")
  @Field(() => Boolean, "Whether it comes with StudentSim Lab.")
  builtIn!: boolean;
}
