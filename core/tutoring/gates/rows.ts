import type { Floats } from "../../network/tensor.ts";

export function rowOf({ shape, data }: Floats, row: number): Float32Array {
  const width = data.length / shape[0];
  return data.subarray(row * width, (row + 1) * width);
}

export function joinFloats(parts: Float32Array[]): Float32Array {
  const joined = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function matrixOf(rows: Float32Array[]): Floats {
  return { shape: [rows.length, rows[0].length], data: joinFloats(rows) };
}
