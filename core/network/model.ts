import { type Bags, sumBags } from "./embedding.ts";
import { mapValues, type NamedFloats } from "./tensor.ts";
import type { Value } from "./value.ts";

/** A network with its weights. */
export interface Model {
  /** Weights that the graph takes as inputs. */
  matrices: NamedFloats;
  /** Embedding tables. Under a table's name, the graph takes the sums of a batch's bags. */
  tables: NamedFloats;
  /** The graph's input for each matrix and table. */
  variables: Record<string, Value>;
  scores: Value;
  loss: Value;
}

export interface Batch {
  inputs: NamedFloats;
  /** By table. `shape` arranges the bags. */
  bags: Record<string, { shape: number[]; bags: Bags }>;
}

/** Everything that the graph needs to know of a batch. */
export function batchInputs(tables: NamedFloats, batch: Batch): NamedFloats {
  const sums = mapValues(batch.bags, ({ shape, bags }, name) => ({
    shape: [...shape, tables[name].shape[1]],
    data: sumBags(tables[name], bags),
  }));
  return { ...batch.inputs, ...sums };
}
