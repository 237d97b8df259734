import type { Scale as RubricScale } from "../../core/studies/rubric.ts";
import { defineEnum, Field, InputType, ObjectType } from "../graphql/decorators.ts";

const ScaleKind = defineEnum("ScaleKind", "How a scale is answered.", {
  MARKING: "By marking misleading sentences. The value is 1 if none is marked, and otherwise 0.",
  YES_NO: "0 or 1.",
  POINTS: "From 1 to the number of anchors.",
});

@ObjectType("One question of a rubric.")
@InputType("One question of a rubric.", "ScaleInput")
export class Scale implements RubricScale {
  @Field(() => String, "What scores and exports call it.")
  key!: string;

  @Field(() => String, "What people call it.")
  name!: string;

  @Field(() => String, "What the annotator is asked.")
  question!: string;

  @Field(() => ScaleKind, "How it is answered.")
  kind!: RubricScale["kind"];

  @Field(() => [String], "What each value means, from the lowest up.")
  anchors!: string[];
}
