import { describe, expect, it } from "vitest";
import { type Example, trainingBatch } from "../../../core/domains/chess/model/batch.ts";
import { Book, NO_HISTORY, POOL_CUES } from "../../../core/domains/chess/model/book.ts";
import {
  initialAdapter,
  initialWeights,
  moveScorer,
  withPriorWeights,
} from "../../../core/domains/chess/model/network.ts";
import { merged } from "../../../core/network/adapter.ts";
import { gradients } from "../../../core/network/gradients.ts";
import { batchInputs, type Model } from "../../../core/network/model.ts";
import type { NamedFloats } from "../../../core/network/tensor.ts";
import {
  add,
  divide,
  input,
  logSoftmax,
  matMul,
  multiply,
  negate,
  relu,
  squareRoot,
  subtract,
  sum,
  transpose,
  type Value,
} from "../../../core/network/value.ts";
import { Random } from "../../../core/random.ts";
import { Session } from "../../../runtime/session.ts";
import {
  expectModelGradients,
  expectSlopes,
  filled,
  gradientSession,
  noisy,
} from "../../../test/support/gradient-check.ts";

describe("operators", () => {
  it("compute what their names say", async () => {
    const [rows, weights] = [input("rows", ["batch", 2]), input("weights", [2, 2])];
    const product = relu(matMul(rows, weights));
    const session = await Session.open({ product, choice: logSoftmax(product, 1), total: sum(product) });
    const outputs = await session.run({
      rows: { shape: [2, 2], data: Float32Array.of(1, 2, 3, -4) },
      weights: { shape: [2, 2], data: Float32Array.of(1, 0, 1, 1) },
    });
    expect([...outputs.product.data]).toEqual([3, 2, 0, 0]);
    expect(outputs.total.data[0]).toBe(5);
    expect(Math.exp(outputs.choice.data[0])).toBeCloseTo(Math.E / (Math.E + 1), 6);
    await expect(session.run({})).rejects.toThrow("The input rows is missing");
  });

  const cases: [string, number[], number[], (left: Value, right: Value) => Value][] = [
    ["a sum that adds an axis", [2, 3, 4], [4], add],
    ["a difference that stretches both sides", [2, 1, 4], [2, 3, 1], subtract],
    ["a product with a scalar", [], [3, 4], multiply],
    ["a quotient of a root", [3, 4], [1, 4], (left, right) => divide(squareRoot(left), negate(right))],
    ["a matrix product", [3, 4], [4, 2], matMul],
    ["a product with a shared matrix", [2, 3, 4], [4, 5], matMul],
    ["paired matrix products", [2, 3, 4], [2, 5, 4], (left, right) => matMul(left, transpose(right))],
    ["a rectifier", [3, 4], [3, 4], (left, right) => relu(subtract(left, right))],
    ["a softmax over a middle axis", [2, 3, 2], [3, 1], (left, right) => logSoftmax(multiply(left, right), 1)],
    ["a value that is used twice", [3], [3], (left, right) => multiply(add(left, right), left)],
  ];

  it.each(cases)("pass the right gradient through %s", async (name, leftShape, rightShape, build) => {
    const random = new Random(3, name);
    const variables = { left: input("left", leftShape), right: input("right", rightShape) };
    const result = build(variables.left, variables.right);
    const session = await gradientSession(sum(multiply(result, input("mix", result.shape))), variables);
    const inputs: NamedFloats = {
      left: filled(leftShape, () => 0.5 + random.next()),
      right: filled(rightShape, () => 0.5 + random.next()),
      mix: filled(result.shape.map(Number), () => random.normal()),
    };
    const outputs = await session.run(inputs);
    for (const side of ["left", "right"]) {
      expect(outputs[`${side}.gradient`].shape).toEqual(inputs[side].shape);
      const lossNow = async (): Promise<number> => (await session.run(inputs)).loss.data[0];
      await expectSlopes(side, inputs[side].data, outputs[`${side}.gradient`].data, lossNow);
    }
  });

  it("refuse shapes that do not fit, and a variable that the loss ignores", () => {
    expect(() => add(input("a", [2, 3]), input("b", [2]))).toThrow("Cannot broadcast");
    expect(() => matMul(input("a", [2, 3]), input("b", [2, 3]))).toThrow("Cannot multiply");
    expect(() => gradients(sum(input("a", [2])), [input("b", [2])])).toThrow("does not depend");
  });
});

describe("the whole simulator", () => {
  const problem = { ply: 4, lastMoves: ["g1f3", "b8c6"], rating: 1400, game: 0 };
  const opening = { ...problem, fen: "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3" };
  const ending = { ...problem, lastMoves: [], fen: "8/8/8/8/8/1k6/p7/2K5 w - - 0 60" };
  const mistake = { wrongAnswer: "f3e5", guidance: "Nxe5 drops a knight. Could your bishop on f1 aim at f7?" };
  const prior = Float32Array.from({ length: 27 }, (_, index) => -2 - index / 9);
  const examples: Example[] = [
    { question: { problem: opening, history: NO_HISTORY, prior }, target: "f1b5" },
    { question: { problem: opening, history: NO_HISTORY, mistake }, target: "f1c4" },
    { question: { problem: ending, history: NO_HISTORY }, target: "c1d2" },
  ];

  it("has the gradients of every matrix, table and adapter factor that finite differences give", async () => {
    const random = new Random(5);
    const { matrices, tables } = withPriorWeights(initialWeights({ embeddingWidth: 4, hiddenWidth: 8 }, random));
    const weights = { matrices, tables: noisy(tables, random) };
    const model = moveScorer(weights, noisy(initialAdapter(weights, 2, random), random));
    const batch = trainingBatch(examples, new Book(POOL_CUES), { candidates: 8, wordDropout: 0, random });
    await expectModelGradients(model, batch);
  });

  it("scores the same with an adapter merged into its matrices", async () => {
    const random = new Random(6);
    const weights = initialWeights({ embeddingWidth: 4, hiddenWidth: 8 }, random);
    const factors = noisy(initialAdapter(weights, 2, random), random);
    const batch = trainingBatch(examples, new Book(POOL_CUES), { candidates: 8, wordDropout: 0, random });
    const lossOf = async ({ loss, matrices, tables }: Model): Promise<number> =>
      (await (await Session.open({ loss })).run({ ...matrices, ...batchInputs(tables, batch) })).loss.data[0];
    const apart = await lossOf(moveScorer(weights, factors));
    expect(await lossOf(moveScorer({ ...weights, matrices: merged(weights.matrices, factors) }))).toBeCloseTo(apart, 4);
    expect(await lossOf(moveScorer(weights))).not.toBeCloseTo(apart, 2);
  });
});
