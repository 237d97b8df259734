/** Checks that a folder is a LoRA adapter whose weights fit its config, and reads what it says of its making. */
import { createReadStream } from "node:fs";
import { z } from "zod";
import { InputError, quote } from "../../core/input-error.ts";
import { baseModelSchema } from "../../core/language-models/recipe.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { readJson } from "../authors/whole-text.ts";
import {
  type AdapterFolder,
  CONFIG_FILE,
  requiredFiles,
  STATE_FILE,
  SWIFT_FILE,
  WEIGHTS_FILE,
} from "./find-adapters.ts";
import { elementsOf, readTensorLayout } from "./safetensors-header.ts";
import { swiftArgumentsSchema, swiftVersions } from "./swift-arguments.ts";

export interface PeftAdapter {
  /** With the base model's public name in place of a path on the machine that trained it. */
  config: object;
  weightsPath: string;
  baseModel: string;
  parameters: number;
  versions: Record<string, string>;
  /** Null without a trainer's state. */
  training: { steps: number; plannedSteps: number; loss: number | null } | null;
}

const rank = z.int().min(1);
const configSchema = z.looseObject({
  peft_type: z.literal("LORA", "only LoRA adapters are supported"),
  r: rank,
  lora_alpha: z.number(),
  rank_pattern: z.record(z.string(), rank).nullish(),
  target_modules: z.union([z.string(), z.array(z.string())]).nullish(),
  target_parameters: z.array(z.string()).nullish(),
  base_model_name_or_path: z.string().nullish(),
  peft_version: z
    .string()
    .regex(/^[\w.+@-]{1,100}$/)
    .optional()
    .catch(undefined),
});
type Config = z.infer<typeof configSchema>;

const stateSchema = z.object({
  global_step: z.int32().min(0),
  max_steps: z.int32().min(0),
  log_history: z.array(z.object({ step: z.number(), loss: z.number().optional() })),
});

const LORA_MATRIX = /^(?<module>.+)\.lora_(?<embedding>embedding_)?(?<half>[AB])(?<weight>\.weight)?$/;
const HUB_CACHE = /\/models--(?<owner>[^/]+?)--(?<model>[^/]+)\/snapshots\/(?<revision>[0-9a-f]{40})\/?$/;

/** With these set, PEFT imports a module that the config names. */
const NO_IMPORTS = { auto_mapping: null, megatron_config: null };
/** A short run may have logged its loss at the first step alone. */
const END_OF_RUN = 0.8;

const jsonAt = (path: string, name: string): Promise<unknown> =>
  readJson({ name, extension: ".json", bytes: createReadStream(path) });

/** These files add to the lineage. An adapter is sound without them, and Python may have written NaN into them. */
async function sideFile<Value>(
  { files }: AdapterFolder,
  file: string,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const path = files.get(file);
  return path ? schema.safeParse(await jsonAt(path, file).catch(() => null)).data : undefined;
}

function checkMatrices(shapes: Map<string, number[]>, config: Config, name: string): void {
  const ranks = [config.r, ...Object.values(config.rank_pattern ?? {})];
  const { target_modules: targets, target_parameters: expertTargets } = config;
  const matrices = [...shapes].filter(([tensor]) => LORA_MATRIX.test(tensor));
  if (matrices.length === 0) throw new InputError(`${name} holds no LoRA matrices`);
  for (const [tensor, shape] of matrices) {
    const { module, embedding = "", half, weight = "" } = LORA_MATRIX.exec(tensor)?.groups ?? {};
    const refuse = (cause: string): InputError => new InputError(`${name}: ${quote(tensor)} ${cause}`);
    const other = half === "A" ? "B" : "A";
    if (!shapes.has(`${module}.lora_${embedding}${other}${weight}`)) throw refuse(`has no matrix ${other}`);
    // Where experts' parameters are adapted, one matrix holds all the experts and is named after no module.
    if (expertTargets?.length) continue;
    if (!ranks.includes(shape[half === "A" ? 0 : 1]))
      throw refuse(`is ${shape.join(" × ")}, but ${CONFIG_FILE} gives the rank ${config.r}`);
    if (Array.isArray(targets) && !targets.some((target) => `.${module}`.endsWith(`.${target}`)))
      throw refuse(`belongs to none of the target_modules in ${CONFIG_FILE}`);
  }
}

function trainingOf({ global_step, max_steps, log_history }: z.infer<typeof stateSchema>): PeftAdapter["training"] {
  const last = log_history.findLast(({ step, loss }) => loss !== undefined && step >= END_OF_RUN * global_step);
  return { steps: global_step, plannedSteps: max_steps, loss: last?.loss ?? null };
}

/** `statedModel` is for a folder that names its base model only by a path. */
export async function readAdapter(folder: AdapterFolder, statedModel: string | null): Promise<PeftAdapter> {
  const paths = requiredFiles(folder);
  const [configName, weightsName] = [`${folder.name}/${CONFIG_FILE}`, `${folder.name}/${WEIGHTS_FILE}`];
  const { data: config, error } = configSchema.safeParse(await jsonAt(paths.config, configName));
  if (error) throw new InputError([configName, ...error.issues[0].path, error.issues[0].message].join(": "));
  const { tensors } = await readTensorLayout(paths.weights, weightsName);
  const shapes = new Map(tensors.map(([tensor, { shape }]) => [tensor, shape]));
  checkMatrices(shapes, config, weightsName);

  const swift = await sideFile(folder, SWIFT_FILE, swiftArgumentsSchema);
  const cached = HUB_CACHE.exec(config.base_model_name_or_path ?? "")?.groups;
  const names = [cached && `${cached.owner}/${cached.model}`, config.base_model_name_or_path, swift?.model];
  // A path is one of the machine that trained it.
  const baseModel =
    statedModel ??
    names.map((name) => baseModelSchema.safeParse(name).data).find((name) => name && !name.startsWith("/"));
  if (!baseModel) throw new InputError(`${configName} does not name a base model that can be fetched. State it`);

  const state = await sideFile(folder, STATE_FILE, stateSchema);
  return {
    config: { ...config, ...NO_IMPORTS, base_model_name_or_path: baseModel },
    weightsPath: paths.weights,
    baseModel,
    parameters: sum([...shapes.values()].map(elementsOf)),
    versions: {
      ...(config.peft_version && { peft: config.peft_version }),
      ...(cached && { "base model": cached.revision }),
      ...swiftVersions(swift),
    },
    training: state ? trainingOf(state) : null,
  };
}
