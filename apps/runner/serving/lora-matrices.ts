/** A PEFT folder as the inputs of an exported model. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../../core/input-error.ts";
import type { NamedFloats } from "../../../core/network/tensor.ts";
import { readFloatTensors } from "./float-tensors.ts";

/** Settings under which PEFT computes something other than `W x + scale B A x`, with one alpha. */
const UNSUPPORTED = [
  "use_dora",
  "modules_to_save",
  "alpha_pattern",
  "lora_bias",
  "trainable_token_indices",
  "target_parameters",
  "layer_replication",
  "alora_invocation_tokens",
  "use_qalora",
  "use_bdlora",
  "arrow_config",
  "kasa_config",
];
/** The others, such as PiSSA, change the base model's weights when the adapter is loaded. */
const PLAIN_STARTS = [undefined, true, false, "gaussian", "eva", "orthogonal"];

const isSet = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);

const refusal = (why: string): InputError => new InputError(`The ONNX model cannot take this adapter: ${why}.`);

/** `shapes` are the model's LoRA inputs. Each B comes multiplied by its scale, so the graph needs none. */
export async function readLoraMatrices(
  folder: string,
  shapes: Map<string, readonly (number | string)[]>,
): Promise<NamedFloats> {
  const config = JSON.parse(await readFile(join(folder, "adapter_config.json"), "utf8"));
  if (config.peft_type !== "LORA") throw refusal(`it is ${config.peft_type}, and not LoRA`);
  const unsupported = UNSUPPORTED.find((setting) => isSet(config[setting]));
  if (unsupported) throw refusal(`it sets ${unsupported}`);
  if (!PLAIN_STARTS.includes(config.init_lora_weights)) {
    throw refusal(`with init_lora_weights "${config.init_lora_weights}" it changes the base model`);
  }
  if (typeof config.lora_alpha !== "number") throw refusal("it has no lora_alpha");

  const matrices: NamedFloats = {};
  for await (const [key, matrix] of readFloatTensors(join(folder, "adapter_model.safetensors"))) {
    const name = key.replace(/^base_model\.model\.(.*)\.weight$/, "$1");
    const declared = shapes.get(name);
    if (!declared) throw refusal(`${key} is not a LoRA matrix of one of its attention or feed-forward layers`);
    const fits = declared.every((size, axis) => typeof size === "string" || size === matrix.shape[axis]);
    if (!fits || matrix.shape.length !== 2) throw refusal(`${key} has the shape of another base model`);
    matrices[name] = matrix;
  }
  if (Object.keys(matrices).length === 0) throw refusal("it holds no matrices");

  for (const module of new Set(Object.keys(matrices).map((name) => name.replace(/\.lora_[AB]$/, "")))) {
    const [down, up] = [matrices[`${module}.lora_A`], matrices[`${module}.lora_B`]];
    if (!down || down.shape[0] !== up?.shape[1]) throw refusal(`the two matrices of ${module} do not match`);
    const [rank] = down.shape;
    const scale = config.lora_alpha / (config.use_rslora ? Math.sqrt(rank) : rank);
    for (let index = 0; index < up.data.length; index++) up.data[index] *= scale;
  }
  return matrices;
}
