/** A safetensors file is eight bytes of length, that much JSON, and the tensors' bytes end to end. Only the JSON is read. */
import { open } from "node:fs/promises";
import { z } from "zod";
import { InputError, quote } from "../../core/input-error.ts";

const LENGTH_BYTES = 8;
/** An adapter on every expert of the largest models has a header of some 20 MB. */
const MAX_HEADER_BYTES = 64 * 2 ** 20;
const BYTES_PER_NUMBER = { F64: 8, F32: 4, F16: 2, BF16: 2 };

const size = z.int().min(0);
const tensorSchema = z.object({
  dtype: z.enum(["F64", "F32", "F16", "BF16"]),
  shape: z.array(size),
  data_offsets: z.tuple([size, size]),
});
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()).nullish() }).catchall(tensorSchema);

export const elementsOf = (shape: number[]): number => shape.reduce((product, length) => product * length, 1);

async function readHeader(
  path: string,
  name: string,
): Promise<{ json: unknown; dataStart: number; dataBytes: number }> {
  const file = await open(path);
  try {
    const { size: fileBytes } = await file.stat();
    const length = Number((await file.read(Buffer.alloc(LENGTH_BYTES), { position: 0 })).buffer.readBigUInt64LE());
    const dataBytes = fileBytes - LENGTH_BYTES - length;
    const refusal = new InputError(`${name} is not a safetensors file, or is cut short`);
    if (length > MAX_HEADER_BYTES || dataBytes < 0) throw refusal;
    const { buffer } = await file.read(Buffer.alloc(length), { position: LENGTH_BYTES });
    try {
      return { json: JSON.parse(buffer.toString()), dataStart: LENGTH_BYTES + length, dataBytes };
    } catch {
      throw refusal;
    }
  } finally {
    await file.close();
  }
}

export interface TensorLayout {
  /** What the tensors' offsets count from. */
  dataStart: number;
  /** By name, in the file's order. */
  tensors: [string, z.infer<typeof tensorSchema>][];
}

/** Refuses a header that does not account for every byte of the file. */
export async function readTensorLayout(path: string, name: string): Promise<TensorLayout> {
  const { json, dataStart, dataBytes } = await readHeader(path, name);
  const { data, error } = headerSchema.safeParse(json);
  if (error) {
    const [{ path: place, message }] = error.issues;
    throw new InputError(`${name}: the header is wrong at ${quote(place.join(" "))}: ${message}`);
  }
  const { __metadata__: _, ...tensors } = data;
  const inFileOrder = Object.entries(tensors).sort(
    ([, { data_offsets: one }], [, { data_offsets: other }]) => one[0] - other[0] || one[1] - other[1],
  );
  let reached = 0;
  for (const [tensor, { dtype, shape, data_offsets }] of inFileOrder) {
    const [start, end] = data_offsets;
    if (start !== reached || end - start !== elementsOf(shape) * BYTES_PER_NUMBER[dtype])
      throw new InputError(`${name}: the bytes of ${quote(tensor)} do not fit its shape or follow the tensor before`);
    reached = end;
  }
  if (reached !== dataBytes)
    throw new InputError(`${name} holds ${dataBytes} bytes of tensors, and its header describes ${reached}`);
  return { dataStart, tensors: inFileOrder };
}
