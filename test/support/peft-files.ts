/** Invented PEFT adapters, a few hundred bytes each. */
export const BASE_MODEL = "example/tiny-model";

export interface Tensor {
  dtype: string;
  shape: number[];
  data_offsets: number[];
}

export function safetensorsOf(header: object, data: Uint8Array): Buffer {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, data]);
}

export const matrixName = (half: string): string => `base_model.model.layers.0.q_proj.lora_${half}.weight`;

/** Rank 2 on one 4 × 4 layer, so 16 parameters, each of which is `value`. */
export function loraWeights(value = 1, changes: Record<string, Partial<Tensor>> = {}): Buffer {
  const header = {
    __metadata__: { format: "pt" },
    [matrixName("A")]: { dtype: "F32", shape: [2, 4], data_offsets: [0, 32], ...changes.A },
    [matrixName("B")]: { dtype: "F32", shape: [4, 2], data_offsets: [32, 64], ...changes.B },
  };
  return safetensorsOf(header, new Uint8Array(new Float32Array(16).fill(value).buffer));
}

export function adapterFiles(folder: string, value = 1, config: object = {}): Record<string, Buffer> {
  const lora = { peft_type: "LORA", r: 2, lora_alpha: 4, target_modules: ["q_proj"], peft_version: "0.18.1" };
  return {
    [`${folder}/adapter_config.json`]: Buffer.from(
      JSON.stringify({ ...lora, base_model_name_or_path: BASE_MODEL, ...config }),
    ),
    [`${folder}/adapter_model.safetensors`]: loraWeights(value),
  };
}
