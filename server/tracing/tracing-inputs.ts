import { z } from "zod";
import { TRACING_MODELS, TRACING_PROTOCOLS, tracingSettingsSchema } from "../../core/tracing/settings.ts";
import { PlacementInput } from "../executors/placement.ts";
import { Field, Float, ID, InputType, Int, NULLABLE } from "../graphql/decorators.ts";

const glossary = (meanings: Record<string, string>): string =>
  Object.entries(meanings)
    .map(([name, meaning]) => `\`${name}\`: ${meaning}`)
    .join(" ");

@InputType(`How a tracing's models are trained and tested. The protocols are ${glossary(TRACING_PROTOCOLS)}`)
class TracingSettingsInput {}

const SCALARS = { integer: Int, number: Float, string: String };
for (const [name, schema] of Object.entries(tracingSettingsSchema.shape)) {
  const { type, description, default: fallback } = z.toJSONSchema(schema);
  const scalar = SCALARS[type as keyof typeof SCALARS];
  Field(() => scalar, `${description}. ${fallback} unless given.`, NULLABLE)(TracingSettingsInput.prototype, name);
}

@InputType("Which models to cross-validate, and how.")
export class LaunchTracingInput {
  @Field(() => ID, "A dataset of the kind ANSWER_LOG. Its import may still be running.")
  datasetId!: string;

  @Field(() => String, "The dataset's unless given.", NULLABLE)
  name?: string | null;

  @Field(() => [String], `All unless given. The first is the usual reference. ${glossary(TRACING_MODELS)}`, NULLABLE)
  models?: string[] | null;

  @Field(() => TracingSettingsInput, "What differs from the defaults.", NULLABLE)
  settings?: object | null;

  @Field(() => PlacementInput, "Where its jobs run. On the default executor unless given.", NULLABLE)
  placement?: PlacementInput | null;
}
