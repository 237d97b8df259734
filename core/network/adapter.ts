/** A student's adapter: a low-rank change to some of a frozen network's matrices. */
import type { Random } from "../random.ts";
import { mapValues, type NamedFloats, randomMatrix, zeros } from "./tensor.ts";
import { add, matMul, type Value } from "./value.ts";

/** One factor is zero, so a new adapter changes nothing. */
export function lowRankFactors(matrices: NamedFloats, adapted: string[], rank: number, random: Random): NamedFloats {
  const factors = adapted.flatMap((name) => {
    const [rows, columns] = matrices[name].shape;
    return [
      [`${name}.down`, randomMatrix(rows, rank, 1, random)],
      [`${name}.up`, zeros([rank, columns])],
    ];
  });
  return Object.fromEntries(factors);
}

/** Multiplies rows by a named matrix, with its adapter's change if `variables` has one. */
export function layersOf(variables: Record<string, Value>): (rows: Value, name: string) => Value {
  return (rows, name) => {
    const [base, down, up] = [variables[name], variables[`${name}.down`], variables[`${name}.up`]];
    return matMul(rows, down ? add(base, matMul(down, up)) : base);
  };
}

/** The matrices with the adapter's changes added in, so that one graph serves every student. */
export function merged(matrices: NamedFloats, factors: NamedFloats): NamedFloats {
  return mapValues(matrices, (matrix, name) => {
    const [down, up] = [factors[`${name}.down`], factors[`${name}.up`]];
    if (!down) return matrix;
    const [rank, columns] = up.shape;
    const data = matrix.data.slice();
    for (let at = 0; at < down.data.length; at++) {
      const [row, part, weight] = [Math.floor(at / rank) * columns, (at % rank) * columns, down.data[at]];
      for (let column = 0; column < columns; column++) data[row + column] += weight * up.data[part + column];
    }
    return { shape: matrix.shape, data };
  });
}
