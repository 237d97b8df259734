/**
 * A network is an expression built from these operators. Nothing is computed here: each operator names the ONNX node
 * that carries it out and says, with further operators, how a gradient passes back through it.
 *
 *   const weights = input("weights", [3, 1]);
 *   const loss = sum(relu(matMul(input("rows", ["batch", 3]), weights)));
 *   const model = encodeGraph({ loss, slope: gradients(loss, [weights])[0] });
 */
import type { Tensor } from "./tensor.ts";

/** A name stands for a size that may differ from run to run. */
export type Shape = readonly (number | string)[];

type Source =
  | { kind: "input"; name: string; holdsIds?: boolean }
  | { kind: "constant"; tensor: Tensor }
  | { kind: "node"; operator: string; attributes: Record<string, number | number[]> };

export interface Value {
  source: Source;
  shape: Shape;
  operands: Value[];
  /** From the gradient of this value to the gradients of its leading operands. */
  backward?: (gradient: Value, result: Value) => Value[];
}

export function input(name: string, shape: Shape): Value {
  return { source: { kind: "input", name }, shape, operands: [] };
}

export function constant(tensor: Tensor): Value {
  return { source: { kind: "constant", tensor }, shape: tensor.shape, operands: [] };
}

export function scalar(value: number): Value {
  return constant({ shape: [], data: Float32Array.of(value) });
}

export function integers(values: number[]): Value {
  return constant({ shape: [values.length], data: BigInt64Array.from(values, BigInt) });
}

export function node(
  operator: string,
  operands: Value[],
  shape: Shape,
  backward?: Value["backward"],
  attributes: Record<string, number | number[]> = {},
): Value {
  return { source: { kind: "node", operator, attributes }, shape, operands, backward };
}

/** As it is when the graph runs. */
export function shapeOf(value: Value): Value {
  return node("Shape", [value], [value.shape.length]);
}

function broadcast(left: Shape, right: Shape): Shape {
  const rank = Math.max(left.length, right.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [first, second] = [left.at(axis - rank) ?? 1, right.at(axis - rank) ?? 1];
    if (first !== second && first !== 1 && second !== 1) throw new Error(`Cannot broadcast [${left}] with [${right}]`);
    return first === 1 ? second : first;
  });
}

export function sumOver(value: Value, axes: number[], keep: boolean): Value {
  if (axes.length === 0) return value;
  const shape = value.shape.flatMap((size, axis) => (axes.includes(axis) ? (keep ? [1] : []) : [size]));
  return node("ReduceSum", [value, integers(axes)], shape, undefined, { keepdims: Number(keep) });
}

/** An operand that was broadcast gets the sum of its copies' gradients. */
export function unbroadcast(gradient: Value, shape: Shape): Value {
  const added = [...gradient.shape.keys()].slice(0, gradient.shape.length - shape.length);
  const trimmed = sumOver(gradient, added, false);
  const stretched = [...shape.keys()].filter((axis) => shape[axis] !== trimmed.shape[axis]);
  return sumOver(trimmed, stretched, true);
}

function elementwise(operator: string, left: Value, right: Value, backward: NonNullable<Value["backward"]>): Value {
  return node(operator, [left, right], broadcast(left.shape, right.shape), (gradient, result) => {
    const [toLeft, toRight] = backward(gradient, result);
    return [unbroadcast(toLeft, left.shape), unbroadcast(toRight, right.shape)];
  });
}

export function add(...terms: Value[]): Value {
  return terms.reduce((left, right) => elementwise("Add", left, right, (gradient) => [gradient, gradient]));
}

export function negate(value: Value): Value {
  return node("Neg", [value], value.shape, (gradient) => [negate(gradient)]);
}

export function subtract(left: Value, right: Value): Value {
  return elementwise("Sub", left, right, (gradient) => [gradient, negate(gradient)]);
}

export function multiply(left: Value, right: Value): Value {
  return elementwise("Mul", left, right, (gradient) => [multiply(gradient, right), multiply(gradient, left)]);
}

export function divide(left: Value, right: Value): Value {
  return elementwise("Div", left, right, (gradient, result) => {
    const toLeft = divide(gradient, right);
    return [toLeft, negate(multiply(toLeft, result))];
  });
}

export function squareRoot(value: Value): Value {
  return node("Sqrt", [value], value.shape, (gradient, result) => [divide(gradient, add(result, result))]);
}

export function relu(value: Value): Value {
  // The same as Sign, which ONNX Runtime takes one number at a time.
  const isPositive = (result: Value): Value =>
    node("Ceil", [node("Min", [result, scalar(1)], value.shape)], value.shape);
  return node("Relu", [value], value.shape, (gradient, result) => [multiply(gradient, isPositive(result))]);
}

export function logSoftmax(value: Value, axis: number): Value {
  const backward = (gradient: Value, result: Value): Value[] => [
    subtract(gradient, multiply(node("Exp", [result], result.shape), sumOver(gradient, [axis], true))),
  ];
  return node("LogSoftmax", [value], value.shape, backward, { axis });
}

/** The sum of all elements. */
export function sum(value: Value): Value {
  const backward = (gradient: Value): Value[] => [node("Expand", [gradient, shapeOf(value)], value.shape)];
  return { ...sumOver(value, [...value.shape.keys()], false), backward };
}

/** `order` lists the old axes in their new order. */
export function permute(value: Value, order: number[]): Value {
  const shape = order.map((axis) => value.shape[axis]);
  const back = order.map((_, axis) => order.indexOf(axis));
  return node("Transpose", [value], shape, (gradient) => [permute(gradient, back)], { perm: order });
}

/** Swaps the last two axes. */
export function transpose(value: Value): Value {
  const rank = value.shape.length;
  const [rows, columns] = value.shape.slice(-2);
  // Turning a row into a column moves nothing, and a fused Transpose would make one product into one for each row.
  if (rank === 3 && (rows === 1 || columns === 1)) {
    const target = integers(rows === 1 ? [0, -1, 1] : [0, 1, -1]);
    return node("Reshape", [value, target], [value.shape[0], columns, rows], (gradient) => [transpose(gradient)]);
  }
  return permute(value, [...value.shape.keys()].toSpliced(-2, 2, rank - 1, rank - 2));
}

function asMatrix(value: Value): Value {
  return node("Flatten", [value], [value.shape.slice(0, -1).join("*"), ...value.shape.slice(-1)], undefined, {
    axis: -1,
  });
}

/** `right` is one matrix for all of `left`'s, or one for each. */
export function matMul(left: Value, right: Value): Value {
  const shared = right.shape.length === 2;
  const paired = `${left.shape.slice(0, -2)}` === `${right.shape.slice(0, -2)}`;
  if (left.shape.at(-1) !== right.shape.at(-2) || !(shared || paired)) {
    throw new Error(`Cannot multiply [${left.shape}] by [${right.shape}]`);
  }
  return node("MatMul", [left, right], [...left.shape.slice(0, -1), ...right.shape.slice(-1)], (gradient) => [
    matMul(gradient, transpose(right)),
    paired ? matMul(transpose(left), gradient) : matMul(transpose(asMatrix(left)), asMatrix(gradient)),
  ]);
}

/** Everything that `results` are made from, each value after its operands. */
export function inOrder(results: Value[]): Value[] {
  const ordered = new Set<Value>();
  const visit = (value: Value): void => {
    if (ordered.has(value)) return;
    value.operands.forEach(visit);
    ordered.add(value);
  };
  results.forEach(visit);
  return [...ordered];
}
