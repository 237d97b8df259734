import { open } from "node:fs/promises";
import { basename } from "node:path";
import type { Floats } from "../../../core/network/tensor.ts";
import { readTensorLayout } from "../../../formats/peft/safetensors-header.ts";

/** Node 20 has no Float16Array. */
function fromHalf(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 0x1f, (bits & 0x3ff) / 1024];
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? 1 + fraction : fraction) * 2 ** (Math.max(exponent, 1) - 15);
}

const WIDEN = {
  F64: (bytes) => new Float32Array(new Float64Array(bytes)),
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => new Float32Array(new Uint16Array(bytes)).map(fromHalf),
  // A bfloat16 is the upper half of a float32.
  BF16: (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
} satisfies Record<string, (bytes: ArrayBuffer) => Float32Array>;

/** A safetensors file's tensors as float32, with their names, one at a time. */
export async function* readFloatTensors(path: string): AsyncGenerator<[string, Floats]> {
  const { dataStart, tensors } = await readTensorLayout(path, basename(path));
  const file = await open(path);
  try {
    for (const [name, { dtype, shape, data_offsets }] of tensors) {
      const [start, end] = data_offsets;
      const { buffer } = await file.read(new Uint8Array(end - start), { position: dataStart + start });
      yield [name, { shape, data: WIDEN[dtype](buffer.buffer) }];
    }
  } finally {
    await file.close();
  }
}
