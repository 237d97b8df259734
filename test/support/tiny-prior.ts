import { PLANES } from "../../core/domains/chess/leela/planes.ts";
import { POLICY_SIZE } from "../../core/domains/chess/leela/policy.ts";
import { encodeGraph } from "../../core/network/onnx.ts";
import { randomMatrix, zeros } from "../../core/network/tensor.ts";
import { constant, input, matMul, node } from "../../core/network/value.ts";
import { Random } from "../../core/random.ts";

/** A Leela-format network with a fixed random liking for each move, read off the plane that is all ones. */
export function tinyPrior(seed: number, moves = POLICY_SIZE): Uint8Array {
  const planes = node("Flatten", [input("planes", ["batch", PLANES, 8, 8])], ["batch", PLANES * 64]);
  const lastSquare = zeros([PLANES * 64, 1]);
  lastSquare.data.fill(1, -1);
  const likings = randomMatrix(1, moves, 6, new Random(seed));
  return encodeGraph({ policy: matMul(matMul(planes, constant(lastSquare)), constant(likings)) });
}
