import { expect, it } from "vitest";
import { Bags } from "../../../core/network/embedding.ts";
import type { Model } from "../../../core/network/model.ts";
import { add, input, multiply, sum } from "../../../core/network/value.ts";
import { Trainer } from "./trainer.ts";

it("follows AdamW and row-wise Adagrad, and leaves frozen weights and unused rows alone", async () => {
  const variables = { weight: input("weight", [1]), frozen: input("frozen", [1]), table: input("table", [1, 1]) };
  const total = add(variables.weight, variables.frozen, variables.table);
  const model: Model = {
    matrices: { weight: { shape: [1], data: Float32Array.of(1) }, frozen: { shape: [1], data: Float32Array.of(2) } },
    tables: { table: { shape: [2, 1], data: Float32Array.of(7, 0.5) } },
    variables,
    scores: total,
    loss: sum(multiply(total, total)),
  };
  const bags = new Bags();
  bags.add(1);
  bags.close();
  const settings = { trained: ["weight", "table"], learningRate: 0.2, tableLearningRate: 0.6, weightDecay: 0.1 };
  const trainer = await Trainer.open(model, settings);

  let [weight, row, mean, square, squares] = [1, 0.5, 0, 0, 0];
  for (let step = 1; step <= 10; step++) {
    const loss = await trainer.step({ inputs: {}, bags: { table: { shape: [1], bags } } }, 0.5);
    expect(loss).toBeCloseTo((weight + 2 + row) ** 2, 4);
    const slope = 2 * (weight + 2 + row);
    mean = 0.9 * mean + 0.1 * slope;
    square = 0.99 * square + 0.01 * slope ** 2;
    weight -= 0.1 * (mean / (1 - 0.9 ** step) / Math.sqrt(square / (1 - 0.99 ** step)) + 0.1 * weight);
    squares += slope ** 2;
    row -= (0.3 * slope) / Math.sqrt(squares);
  }
  expect(model.matrices.weight.data[0]).toBeCloseTo(weight, 5);
  expect(model.tables.table.data[1]).toBeCloseTo(row, 5);
  expect([model.matrices.frozen.data[0], model.tables.table.data[0]]).toEqual([2, 7]);
});
