import { expect } from "vitest";
import { type Bags, rowGradients } from "../../core/network/embedding.ts";
import { gradients } from "../../core/network/gradients.ts";
import { type Batch, batchInputs, type Model } from "../../core/network/model.ts";
import { type Floats, mapValues, type NamedFloats, zeros } from "../../core/network/tensor.ts";
import type { Value } from "../../core/network/value.ts";
import { Random } from "../../core/random.ts";
import { Session } from "../../runtime/session.ts";

/** Large against float32's rounding, and small enough that few rectifiers switch. */
const LOSS_CHANGE = 2e-4;
const DIRECTIONS = 4;

export function filled(shape: readonly number[], draw: () => number): Floats {
  return { shape, data: zeros(shape).data.map(draw) };
}

/** Compares a gradient with central differences of the loss along random directions. */
export async function expectSlopes(
  name: string,
  weights: Float32Array,
  gradient: Float32Array,
  lossNow: () => Promise<number>,
): Promise<void> {
  const random = new Random(1, name);
  const original = weights.slice();
  const size = Math.sqrt(gradient.reduce((total, value) => total + value * value, 0));
  expect(size, `${name} has a gradient`).toBeGreaterThan(1e-3);
  const step = LOSS_CHANGE / Math.min(1, size);
  for (let trial = 0; trial < DIRECTIONS; trial++) {
    const direction = original.map(() => random.next() * 2 - 1);
    const lossAt = (distance: number): Promise<number> => {
      weights.set(original.map((value, index) => value + distance * direction[index]));
      return lossNow();
    };
    const measured = ((await lossAt(step)) - (await lossAt(-step))) / (2 * step);
    const claimed = gradient.reduce((total, value, index) => total + value * direction[index], 0);
    expect(Math.abs(measured - claimed) / size, name).toBeLessThan(0.02);
  }
  weights.set(original);
}

export function gradientSession(loss: Value, variables: Record<string, Value>): Promise<Session> {
  const found = gradients(loss, Object.values(variables));
  const named = Object.keys(variables).map((name, index) => [`${name}.gradient`, found[index]]);
  return Session.open({ loss, ...Object.fromEntries(named) });
}

/** Tables and adapters start at zero, where they would hide mistakes in their neighbours' gradients. */
export function noisy(named: NamedFloats, random: Random): NamedFloats {
  return mapValues(named, ({ shape }) => filled(shape, () => (random.next() - 0.5) / 2));
}

export async function expectModelGradients(model: Model, batch: Batch): Promise<void> {
  const session = await gradientSession(model.loss, model.variables);
  const run = (): Promise<NamedFloats> => session.run({ ...model.matrices, ...batchInputs(model.tables, batch) });
  const lossNow = async (): Promise<number> => (await run()).loss.data[0];

  const outputs = await run();
  for (const [name, { data }] of Object.entries(model.matrices)) {
    await expectSlopes(name, data, outputs[`${name}.gradient`].data, lossNow);
  }
  for (const [name, table] of Object.entries(model.tables)) {
    const gradient = tableGradient(table, batch.bags[name].bags, outputs[`${name}.gradient`].data);
    await expectSlopes(name, table.data, gradient, lossNow);
  }
}

/** With zeros for the rows that the bags do not use. */
export function tableGradient(table: Floats, bags: Bags, ofSums: Float32Array): Float32Array {
  const { used, slopes } = rowGradients(table, bags, ofSums);
  const [gradient, width] = [zeros(table.shape).data, table.shape[1]];
  for (const [place, id] of used.entries())
    gradient.set(slopes.subarray(place * width, (place + 1) * width), id * width);
  return gradient;
}
