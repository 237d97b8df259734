/** A network asks for its weights by name, and is built the same way for training and for export. */
import { lookUp } from "../network/shaping.ts";
import { type Floats, type NamedFloats, zeros } from "../network/tensor.ts";
import { constant, input, type Value } from "../network/value.ts";
import type { Random } from "../random.ts";

export const BATCH = "rows";
/** A row holds the questions to predict, and the answers that they may attend to. */
export type Side = "asked" | "past";

interface Start {
  deviation?: number;
  mean?: number;
}

export interface Weights {
  matrix(name: string, shape: number[], start: Start): Value;
  /** The table's vector for each step of one side. */
  table(name: string, side: Side, shape: [rows: number, width: number], start: Start): Value;
  /** What to multiply these activations by: dropout's mask in training, and nothing after it. */
  dropout(name: string, value: Value): Value | null;
}

export class TrainingWeights implements Weights {
  readonly matrices: NamedFloats = {};
  readonly tables: NamedFloats = {};
  readonly variables: Record<string, Value> = {};
  readonly masks: string[] = [];

  constructor(private readonly random: Random) {}

  matrix(name: string, shape: number[], start: Start): Value {
    this.matrices[name] = this.draw(shape, start);
    this.variables[name] = input(name, shape);
    return this.variables[name];
  }

  table(name: string, side: Side, shape: [number, number], start: Start): Value {
    this.tables[name] = this.draw(shape, start);
    this.tables[name].data.fill(0, 0, shape[1]);
    this.variables[name] = input(name, [BATCH, side, shape[1]]);
    return this.variables[name];
  }

  dropout(name: string, { shape }: Value): Value {
    this.masks.push(name);
    return input(name, shape);
  }

  private draw(shape: number[], { deviation = 0, mean = 0 }: Start): Floats {
    return { shape, data: zeros(shape).data.map(() => mean + deviation * this.random.normal()) };
  }
}

export function frozenWeights(trained: NamedFloats): Weights {
  return {
    matrix: (name) => constant(trained[name]),
    table: (name, side) => lookUp(constant(trained[name]), name, [BATCH, side]),
    dropout: () => null,
  };
}
