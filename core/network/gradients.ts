import { add, inOrder, scalar, type Value } from "./value.ts";

/** Reverse-mode differentiation of a scalar. Gradients that nobody asks for are never encoded, so they cost nothing. */
export function gradients(loss: Value, variables: Value[]): Value[] {
  const found = new Map<Value, Value>([[loss, scalar(1)]]);
  for (const value of inOrder([loss]).reverse()) {
    const gradient = found.get(value);
    if (!gradient || value.source.kind !== "node") continue;
    if (!value.backward) throw new Error(`${value.source.operator} has no gradient rule`);
    for (const [index, share] of value.backward(gradient, value).entries()) {
      const earlier = found.get(value.operands[index]);
      found.set(value.operands[index], earlier ? add(earlier, share) : share);
    }
  }
  return variables.map((variable) => {
    const gradient = found.get(variable);
    if (!gradient) throw new Error(`The loss does not depend on ${JSON.stringify(variable.source)}`);
    return gradient;
  });
}
