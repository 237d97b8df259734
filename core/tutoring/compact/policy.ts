/** The compact tutor's network: it scores a decision's options, and a softmax makes those a choice. */
import { FeatureRows } from "../../network/feature-rows.ts";
import type { Model } from "../../network/model.ts";
import { encodeTensors } from "../../network/onnx.ts";
import { type Floats, mapValues, type NamedFloats, randomMatrix, zeros } from "../../network/tensor.ts";
import { add, input, logSoftmax, matMul, multiply, negate, relu, sum, type Value } from "../../network/value.ts";
import { decodeWeights } from "../../network/weights-file.ts";
import type { Random } from "../../random.ts";
import { MAX_OPTIONS } from "./briefing.ts";
import { OPTION_LAYOUT, writeOption } from "./option-features.ts";
import type { Decision, Plan } from "./plan.ts";

/** Weights mean nothing under other features, so any change to those needs a new number here. */
const FORMAT = "compact-tutor/1";
const HIDDEN_WIDTH = 48;
const PADDING_SCORE = -1e4;

export const perOption = (name: string, width = 1): Value => input(name, ["decisions", MAX_OPTIONS, width]);

export function initialPolicy(random: Random): NamedFloats {
  return {
    optionIn: randomMatrix(OPTION_LAYOUT.numbers, HIDDEN_WIDTH, 2, random),
    hidden: randomMatrix(HIDDEN_WIDTH, HIDDEN_WIDTH, 1, random),
    out: randomMatrix(HIDDEN_WIDTH, 1, 0.1, random),
  };
}

/** `scores` are log-probabilities. The loss imitates the options that the input `chosen` marks. */
export function policyOf(matrices: NamedFloats): Model {
  const variables = mapValues(matrices, ({ shape }, name) => input(name, shape));
  const first = relu(matMul(perOption("options", OPTION_LAYOUT.numbers), variables.optionIn));
  const second = add(first, relu(matMul(first, variables.hidden)));
  const scores = logSoftmax(add(matMul(second, variables.out), perOption("padding")), 1);
  return { matrices, tables: {}, variables, scores, loss: negate(sum(multiply(scores, perOption("chosen")))) };
}

export function optionInputs(decisions: Plan[][]): NamedFloats {
  const rows = new FeatureRows(OPTION_LAYOUT, decisions.length * MAX_OPTIONS);
  const padding = zeros([decisions.length, MAX_OPTIONS, 1]);
  for (const [index, options] of decisions.entries()) {
    for (const option of options) writeOption(rows, option);
    for (let place = options.length; place < MAX_OPTIONS; place++) rows.skipRow();
    padding.data.fill(PADDING_SCORE, index * MAX_OPTIONS + options.length, (index + 1) * MAX_OPTIONS);
  }
  return { options: { shape: [decisions.length, MAX_OPTIONS, OPTION_LAYOUT.numbers], data: rows.numbers }, padding };
}

/** `weight` at each decision's chosen option, and 0 at the others. */
export function markChosen(decisions: Decision[], weight: number): Floats {
  const marks = zeros([decisions.length, MAX_OPTIONS, 1]);
  for (const [index, { chosen }] of decisions.entries()) marks.data[index * MAX_OPTIONS + chosen] = weight;
  return marks;
}

export const encodePolicy = (tensors: NamedFloats): Uint8Array =>
  encodeTensors({ tensors, metadata: { format: FORMAT, kind: "tutor" } });

export const decodePolicy = (bytes: Uint8Array): NamedFloats => decodeWeights(bytes, FORMAT, 1).tensors as NamedFloats;
