/** The gates' heads: one small hidden layer on a simulator's state, under a style softmax and six sigmoids. */
import { GUIDANCE_MODES, type GuidanceMode } from "../../domains/chess/guidance/wording.ts";
import { softmax, softplus } from "../../network/activations.ts";
import type { Model } from "../../network/model.ts";
import { encodeTensors } from "../../network/onnx.ts";
import { mapValues, type NamedFloats, randomMatrix, zeros } from "../../network/tensor.ts";
import { add, input, logSoftmax, matMul, multiply, relu, subtract, sum, type Value } from "../../network/value.ts";
import { decodeWeights } from "../../network/weights-file.ts";
import type { Random } from "../../random.ts";
import { sum as total } from "../../statistics/descriptive.ts";
import { FALSE_CLAIM_KINDS } from "../false-claim.ts";
import type { GateReading } from "../reward.ts";
import { calibrated, type Platt } from "./calibration.ts";

/** Heads mean nothing on another state, so any change to a simulator's needs a new number here. */
const FORMAT = "gate-heads/1";
const HIDDEN_WIDTH = 64;
/** The rest only bring each number of the state to a mean of 0 and a like size. */
export const TRAINED = ["hiddenIn", "hiddenBias", "styleOut", "styleBias", "claimsOut", "claimsBias"];

interface Heads {
  matrices: NamedFloats;
  /** In the order of `FALSE_CLAIM_KINDS`. */
  claims: (Platt & { weight: number })[];
}

export interface HeadOutput {
  /** The chance of each of `GUIDANCE_MODES`. */
  styles: Float32Array;
  /** Not yet calibrated. */
  claimScores: Float32Array;
}

export function initialHeads(states: Float32Array[], random: Random): NamedFloats {
  const width = states[0].length;
  const [means, squares] = [new Float64Array(width), new Float64Array(width)];
  for (const state of states) {
    for (let column = 0; column < width; column++) {
      means[column] += state[column] / states.length;
      squares[column] += state[column] ** 2 / states.length;
    }
  }
  const deviations = squares.map((square, column) => Math.sqrt(Math.max(0, square - means[column] ** 2)));
  // A number that hardly ever varies would otherwise be blown up on the day that it does.
  const floor = total([...deviations]) / width / 2 || 1;
  return {
    mean: { shape: [1, width], data: Float32Array.from(means) },
    scale: { shape: [1, width], data: Float32Array.from(deviations, (deviation) => 1 / (deviation + floor)) },
    hiddenIn: randomMatrix(width, HIDDEN_WIDTH, 0.3, random),
    hiddenBias: zeros([1, HIDDEN_WIDTH]),
    styleOut: zeros([HIDDEN_WIDTH, GUIDANCE_MODES.length]),
    styleBias: zeros([1, GUIDANCE_MODES.length]),
    claimsOut: zeros([HIDDEN_WIDTH, FALSE_CLAIM_KINDS.length]),
    claimsBias: zeros([1, FALSE_CLAIM_KINDS.length]),
  };
}

/** Its `scores` are those of the false claims. The loss is summed over the rows. */
export function headsModel(matrices: NamedFloats): Model & { styles: Value } {
  const variables = mapValues(matrices, ({ shape }, name) => input(name, shape));
  const states = input("states", ["rows", matrices.mean.shape[1]]);
  const scaled = multiply(subtract(states, variables.mean), variables.scale);
  const hidden = relu(add(matMul(scaled, variables.hiddenIn), variables.hiddenBias));
  const styleScores = add(matMul(hidden, variables.styleOut), variables.styleBias);
  const scores = add(matMul(hidden, variables.claimsOut), variables.claimsBias);
  const claimLoss = sum(subtract(softplus(scores), multiply(scores, input("claimLabels", scores.shape))));
  const styleFit = sum(multiply(logSoftmax(styleScores, 1), input("styleLabels", styleScores.shape)));
  return { matrices, tables: {}, variables, scores, styles: softmax(styleScores), loss: subtract(claimLoss, styleFit) };
}

export function gateReading({ styles, claimScores }: HeadOutput, { claims }: Heads, mode: GuidanceMode): GateReading {
  return {
    preferredStyle: styles[GUIDANCE_MODES.indexOf(mode)],
    falseClaims: total(claims.map((claim, kind) => claim.weight * calibrated(claimScores[kind], claim))),
  };
}

export function encodeHeads({ matrices, claims }: Heads): Uint8Array {
  return encodeTensors({ tensors: matrices, metadata: { format: FORMAT, claims: JSON.stringify(claims) } });
}

export function decodeHeads(bytes: Uint8Array): Heads {
  const { tensors, metadata } = decodeWeights(bytes, FORMAT, 1);
  return { matrices: tensors as NamedFloats, claims: JSON.parse(metadata.claims) };
}
