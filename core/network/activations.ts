import {
  add,
  constant,
  divide,
  matMul,
  multiply,
  node,
  scalar,
  squareRoot,
  subtract,
  sumOver,
  type Value,
} from "./value.ts";

/** As in PyTorch. */
const NORM_EPSILON = 1e-5;

export function sigmoid(value: Value): Value {
  return node("Sigmoid", [value], value.shape, (gradient, result) => [
    multiply(gradient, multiply(result, subtract(scalar(1), result))),
  ]);
}

export function softplus(value: Value): Value {
  return node("Softplus", [value], value.shape, (gradient) => [multiply(gradient, sigmoid(value))]);
}

export function exponential(value: Value): Value {
  return node("Exp", [value], value.shape, (gradient, result) => [multiply(gradient, result)]);
}

export function logarithm(value: Value): Value {
  return node("Log", [value], value.shape, (gradient) => [divide(gradient, value)]);
}

/** Flat wherever it has a slope, so no gradient passes. */
export function sign(value: Value): Value {
  return node("Sign", [value], value.shape, () => []);
}

/** Along the last axis. */
export function softmax(value: Value): Value {
  return node("Softmax", [value], value.shape, (gradient, result) => [
    multiply(result, subtract(gradient, sumOver(multiply(gradient, result), [value.shape.length - 1], true))),
  ]);
}

/** To a mean of 0 and a variance of 1 along the last axis. */
export function standardize(value: Value): Value {
  const width = Number(value.shape.at(-1));
  const averaging = constant({ shape: [width, 1], data: new Float32Array(width).fill(1 / width) });
  const centred = subtract(value, matMul(value, averaging));
  return divide(centred, squareRoot(add(matMul(multiply(centred, centred), averaging), scalar(NORM_EPSILON))));
}
