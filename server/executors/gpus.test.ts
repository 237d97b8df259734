import fc from "fast-check";
import { expect, it } from "vitest";
import { allowedGpus, parseGpus } from "./gpus.ts";

const GPUS = parseGpus(`A warning, of some kind
0, GPU-aa11, NVIDIA A100, 5, 10, 40960
1, GPU-bb22, NVIDIA GB10, [N/A], [Not Supported], [N/A]
`);

it("reads what a GPU reports, and leaves out the rest", () => {
  expect(GPUS).toEqual([
    { index: 0, uuid: "GPU-aa11", name: "NVIDIA A100", utilization: 0.05, usedMemoryMib: 10, totalMemoryMib: 40_960 },
    { index: 1, uuid: "GPU-bb22", name: "NVIDIA GB10", utilization: null, usedMemoryMib: null, totalMemoryMib: null },
  ]);
  const noise = fc.string({ unit: fc.constantFrom("0", ", ", "\n", '"', " ", "x") });
  fc.assert(
    fc.property(noise, (text) => parseGpus(text).length === 0),
    { seed: 1 },
  );
});

it.each([
  [undefined, undefined, [0, 1]],
  [undefined, "", []],
  [undefined, "-1", []],
  [undefined, "1", [1]],
  [undefined, "GPU-bb", [1]],
  [[0], "1", [0]],
])("with the list %j and CUDA_VISIBLE_DEVICES %j hands out %j", (indices, visible, expected) => {
  expect(allowedGpus(GPUS, indices, visible).map(({ index }) => index)).toEqual(expected);
});
