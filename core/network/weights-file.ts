import { InputError } from "../input-error.ts";
import { decodeTensors } from "./onnx.ts";

/** A simulator's weights, refused unless they are of this `format` and for this stage. */
export function decodeWeights(bytes: Uint8Array, format: string, stage: 1 | 2): ReturnType<typeof decodeTensors> {
  const file = decodeTensors(bytes);
  const { format: found, kind } = file.metadata;
  if (found !== format) {
    throw new InputError(`These weights are in format ${found}, and this version reads ${format}. Train again.`);
  }
  if (stage === 1 && kind === "adapter") throw new InputError("Expected stage 1 weights, and got an adapter");
  if (stage === 2 && kind !== "adapter") throw new InputError("Expected a student's adapter, and got stage 1 weights");
  return file;
}
