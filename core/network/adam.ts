import { mapValues, type NamedFloats, zeros } from "./tensor.ts";
import { add, divide, input, multiply, scalar, squareRoot, subtract, type Value } from "./value.ts";

export const MEAN_DECAY = 0.9;
export const SQUARE_DECAY = 0.99;
export const EPSILON = 1e-8;

const rate = input("adam.rate", []);
const meanScale = input("adam.meanScale", []);
const squareScale = input("adam.squareScale", []);

function movingAverage(average: Value, latest: Value, decay: number): Value {
  return add(multiply(average, scalar(decay)), multiply(latest, scalar(1 - decay)));
}

/** One AdamW step. Each result is named after the input whose next value it is. */
export function adamStep(name: string, weight: Value, gradient: Value, weightDecay: number): Record<string, Value> {
  const mean = movingAverage(input(`${name}.mean`, weight.shape), gradient, MEAN_DECAY);
  const square = movingAverage(input(`${name}.square`, weight.shape), multiply(gradient, gradient), SQUARE_DECAY);
  const direction = divide(multiply(mean, meanScale), add(squareRoot(multiply(square, squareScale)), scalar(EPSILON)));
  const next = subtract(weight, multiply(rate, add(direction, multiply(weight, scalar(weightDecay)))));
  return { [name]: next, [`${name}.mean`]: mean, [`${name}.square`]: square };
}

/** The weights with the moving averages that the first step starts from. */
export function adamState(weights: NamedFloats): NamedFloats {
  const averages = Object.entries(weights).flatMap(([name, { shape }]) => [
    [`${name}.mean`, zeros(shape)],
    [`${name}.square`, zeros(shape)],
  ]);
  return { ...weights, ...Object.fromEntries(averages) };
}

/** The inputs that change from step to step. Steps count from 1. */
export function adamSettings(step: number, learningRate: number): NamedFloats {
  const settings = {
    "adam.rate": learningRate,
    "adam.meanScale": 1 / (1 - MEAN_DECAY ** step),
    "adam.squareScale": 1 / (1 - SQUARE_DECAY ** step),
  };
  return mapValues(settings, (value) => ({ shape: [], data: Float32Array.of(value) }));
}

const WARMUP_SHARE = 0.03;

/** The share of the peak learning rate at a step: a short linear rise, then a linear fall. */
export function rateShare(step: number, steps: number): number {
  const warmup = Math.ceil(steps * WARMUP_SHARE);
  return Math.min(step / warmup, (steps + 1 - step) / (steps + 1 - warmup));
}
