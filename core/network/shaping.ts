/** Operators that rearrange numbers, and change none. */
import { integers, node, permute, type Shape, shapeOf, unbroadcast, type Value } from "./value.ts";

function reshape(value: Value, target: Value, shape: Shape): Value {
  return node("Reshape", [value, target], shape, (gradient) => [reshapeLike(gradient, value)]);
}

export function reshapeLike(value: Value, other: Value): Value {
  return reshape(value, shapeOf(other), other.shape);
}

/** All its elements as one row. */
export function asRow(value: Value, length: string): Value {
  return reshape(value, integers([1, -1]), [1, length]);
}

export function expandLike(value: Value, other: Value): Value {
  return node("Expand", [value, shapeOf(other)], other.shape, (gradient) => [unbroadcast(gradient, value.shape)]);
}

/** From [batch, steps, width] to [batch, heads, steps, width / heads]. A zero keeps an axis as it is. */
export function splitHeads(value: Value, heads: number): Value {
  const [batch, steps, width] = value.shape;
  const split = reshape(value, integers([0, 0, heads, -1]), [batch, steps, heads, Number(width) / heads]);
  return permute(split, [0, 2, 1, 3]);
}

export function joinHeads(value: Value): Value {
  const [batch, heads, steps, width] = value.shape;
  return reshape(permute(value, [0, 2, 1, 3]), integers([0, 0, -1]), [batch, steps, Number(heads) * Number(width)]);
}

export function stackRows(rows: Value[]): Value {
  const backward = (gradient: Value): Value[] =>
    rows.map(({ shape }, row) => node("Slice", [gradient, integers([row]), integers([row + 1])], shape));
  return node("Concat", rows, [rows.length, rows[0].shape[1]], backward, { axis: 0 });
}

/** The rows of a table that an input names. For trained models only: training sums `Bags`, which is faster. */
export function lookUp(table: Value, name: string, shape: Shape): Value {
  const ids: Value = { source: { kind: "input", name, holdsIds: true }, shape, operands: [] };
  return node("Gather", [table, ids], [...shape, table.shape[1]]);
}
