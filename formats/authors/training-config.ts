/** The authors' training configs, of either revision. */
import { parseDocument } from "yaml";
import { type GrpoConfig, grpoConfigSchema } from "../../core/authors/grpo-config.ts";
import { type LoraRecipe, loraRecipeSchema } from "../../core/authors/lora-recipe.ts";
import { InputError, quote } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { readWholeText } from "./whole-text.ts";

const MAX_CHARACTERS = 2 ** 16;
const SECTION = /^(lora|optimizer|training_gpu_layout|training|reward)_/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TEXT_KEYS = new Set(["base_model", "model_type", "data_path", "output_dir", "initial_adapter"]);

/** `optimizerLearningRate` is written `learning_rate` under `optimizer`. */
function keyOf(setting: string): string {
  return setting
    .replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
    .replace(SECTION, (_, section) => `${section.replace("_", ".")}.`);
}

const isMapping = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Sections become prefixes, two deep at most, as an alias can make a mapping hold itself. */
function entriesOf(mapping: object, depth = 2): [string, unknown][] {
  return Object.entries(mapping).flatMap(([key, value]): [string, unknown][] =>
    isMapping(value) && depth > 0
      ? entriesOf(value, depth - 1).map(([inner, each]) => [`${key}.${inner}`, each])
      : [[key, value]],
  );
}

export async function readTrainingConfig(file: PlainFile): Promise<LoraRecipe | GrpoConfig> {
  const config = parse(file.name, await readWholeText(file, MAX_CHARACTERS));
  const schema = "training" in config || "reward" in config ? grpoConfigSchema : loraRecipeSchema;
  const known = new Map(Object.keys(schema.shape).map((setting) => [keyOf(setting), setting]));
  const settings = entriesOf(config).map(([key, value]) => {
    const setting = known.get(key);
    if (!setting) throw new InputError(`${file.name}: ${quote(key)} is not a key of a training config`);
    // PyYAML reads 1e-4 as text, and a config that it has written back keeps it so.
    const isNumber = typeof value === "string" && NUMBER.test(value) && !TEXT_KEYS.has(key);
    return [setting, isNumber ? Number(value) : value];
  });
  const { data, error } = schema.safeParse(Object.fromEntries(settings));
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${file.name}: ${keyOf(String(path[0]))}: ${message}`);
}

/** As YAML 1.1, which is what PyYAML reads. */
function parse(name: string, text: string): object {
  let config: unknown;
  try {
    const document = parseDocument(text.replace(/\r\n?/g, "\n"), { version: "1.1" });
    if (document.errors.length > 0) throw document.errors[0];
    config = document.toJS();
  } catch (error) {
    throw new InputError(`${name} is not valid YAML: ${(error as Error).message.split(":\n")[0]}`);
  }
  if (!isMapping(config)) throw new InputError(`${name} is not a training config, which has keys such as base_model`);
  return config;
}
