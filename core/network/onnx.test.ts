import { InferenceSession } from "onnxruntime-node";
import { expect, it } from "vitest";
import { decodeTensors, encodeTensors } from "./onnx.ts";

const file = {
  tensors: {
    odd: { shape: [3], data: Uint16Array.of(1, 2, 65535) },
    matrix: { shape: [2, 2], data: Float32Array.of(9, 1.5, -2, 0, 3).subarray(1) },
    keys: { shape: [2], data: Int32Array.of(-1, 2 ** 31 - 1) },
    empty: { shape: [0], data: new Int32Array() },
  },
  metadata: { format: "test" },
};

it("reads back the tensors that it wrote", () => {
  expect(decodeTensors(Buffer.from(encodeTensors(file)))).toEqual(file);
});

it("writes weights as a model that ONNX Runtime accepts", async () => {
  const outputs = await (await InferenceSession.create(encodeTensors(file))).run({});
  for (const [name, { shape, data }] of Object.entries(file.tensors)) {
    expect([outputs[name].dims, outputs[name].data]).toEqual([shape, data]);
  }
});
