import type { Random } from "../random.ts";

type TensorData = Float32Array | Int32Array | Uint8Array | Uint16Array | BigInt64Array;

/** Numbers in row-major order. */
export interface Tensor<Data extends TensorData = TensorData> {
  shape: readonly number[];
  data: Data;
}

export type Floats = Tensor<Float32Array>;
export type NamedFloats = Record<string, Floats>;

export function zeros(shape: readonly number[]): Floats {
  return { shape, data: new Float32Array(shape.reduce((product, size) => product * size, 1)) };
}

/** A matrix whose outputs are about `gain` times the size of its inputs. */
export function randomMatrix(rows: number, columns: number, gain: number, random: Random): Floats {
  const deviation = gain / Math.sqrt(rows);
  return { shape: [rows, columns], data: new Float32Array(rows * columns).map(() => random.normal() * deviation) };
}

export function countParameters(tensors: NamedFloats): number {
  return Object.values(tensors).reduce((total, tensor) => total + tensor.data.length, 0);
}

export function mapValues<From, To>(
  named: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(named).map(([name, value]) => [name, change(value, name)]));
}
