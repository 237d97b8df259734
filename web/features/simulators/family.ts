import type { Enum } from "../../shared/api/graphql.ts";

export const FAMILY_NAMES: Record<Enum<"SimulatorFamily"> | Enum<"RecipeFamily">, string> = {
  COMPACT: "Compact network",
  LANGUAGE_MODEL: "Language model",
  COMPACT_TUTOR: "Compact tutor",
  LANGUAGE_MODEL_TUTOR: "Language-model tutor",
  PROMPTED: "Prompted language model",
  TRACED: "Knowledge tracing",
  BASELINE: "Fixed rule",
  EXTERNAL: "External model",
};

export const COMPACT_NOTE = "Compact networks train on a CPU, and are not the paper's language models.";
