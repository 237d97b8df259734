/** SAKT's one block of attention, with or without SAKT-MI's forgetting. */
import { logarithm, sigmoid, sign, softmax, standardize } from "../network/activations.ts";
import { asRow, expandLike, joinHeads, reshapeLike, splitHeads, stackRows } from "../network/shaping.ts";
import { add, constant, input, matMul, multiply, relu, scalar, transpose, type Value } from "../network/value.ts";
import type { Blueprint } from "./blueprint.ts";
import { BATCH, type Weights } from "./weights.ts";

const MIXER_UNITS = 16;
const PAIRS = [BATCH, 1, "asked", "past"];
/** A score that the softmax turns into exactly nothing. */
const OUT_OF_SIGHT = -1e9;

export function dense(weights: Weights, name: string, value: Value, width: number, gain = 1): Value {
  const inputs = Number(value.shape.at(-1));
  const matrix = weights.matrix(name, [inputs, width], { deviation: gain / Math.sqrt(inputs) });
  return add(matMul(value, matrix), weights.matrix(`${name}Bias`, [width], {}));
}

/** A residual connection around `change`, with dropout and a layer norm. */
function absorb(weights: Weights, name: string, value: Value, change: Value): Value {
  const mask = weights.dropout(`${name}Mask`, change);
  const shape = [Number(value.shape.at(-1))];
  const joined = standardize(add(value, mask ? multiply(change, mask) : change));
  return add(
    multiply(joined, weights.matrix(`${name}Scale`, shape, { mean: 1 })),
    weights.matrix(`${name}Shift`, shape, {}),
  );
}

/**
 * The small network that turns each pair's score and decay into a new score: outer · relu(inner · (score, decay, 1)).
 * As relu(z) = z (1 + sign z) / 2, that is linear once the signs are known. So the signs are all that is kept of the
 * hidden layer, which is by far the largest thing here, and nothing of its size is made on the way back.
 */
function mix(weights: Weights, scores: Value, decay: Value): Value {
  const parts = stackRows(
    [scores, expandLike(decay, scores), expandLike(scalar(1), scores)].map((part) => asRow(part, "pairs")),
  );
  const inner = weights.matrix("mixerInner", [MIXER_UNITS, 3], { deviation: Math.SQRT1_2 });
  const outer = weights.matrix("mixerOuter", [MIXER_UNITS, 1], { deviation: 1 / Math.sqrt(MIXER_UNITS) });
  const ones = (shape: number[]): Value => constant({ shape, data: new Float32Array(shape[0] * shape[1]).fill(1) });
  const halves = transpose(multiply(multiply(inner, outer), scalar(0.5)));
  const slopes = add(matMul(halves, sign(matMul(inner, parts))), matMul(halves, ones([MIXER_UNITS, 1])));
  return reshapeLike(matMul(ones([1, 3]), multiply(slopes, parts)), scores);
}

/** `maps` are [rows, heads, asked, past]. `reconstructed` is the attention that is used where there is forgetting. */
export function attend(
  weights: Weights,
  { width, heads, decay: exponent }: Blueprint,
  asked: Value,
  past: Value,
  forgets: boolean,
): { state: Value; maps: Record<string, Value> } {
  const project = (name: string, value: Value): Value => dense(weights, name, value, width);
  const queries = splitHeads(multiply(project("query", asked), scalar(Math.sqrt(heads / width))), heads);
  const scores = matMul(queries, transpose(splitHeads(project("key", past), heads)));
  const mask = multiply(input("hidden", PAIRS), scalar(OUT_OF_SIGHT));
  const focus = (logits: Value): Value => softmax(add(logits, mask));
  const maps: Record<string, Value> = { original: focus(scores) };
  if (forgets) {
    maps.decay = sigmoid(multiply(logarithm(input("elapsedDays", PAIRS)), scalar(-exponent)));
    maps.reconstructed = focus(mix(weights, scores, maps.decay));
  }
  const recalled = joinHeads(matMul(maps.reconstructed ?? maps.original, splitHeads(project("value", past), heads)));
  const attended = absorb(weights, "attention", asked, project("merge", recalled));
  return { state: absorb(weights, "forward", attended, project("narrow", relu(project("widen", attended)))), maps };
}
