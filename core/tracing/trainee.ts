import { Bags } from "../network/embedding.ts";
import type { Batch, Model } from "../network/model.ts";
import type { Floats } from "../network/tensor.ts";
import type { Random } from "../random.ts";
import type { Blueprint } from "./blueprint.ts";
import { inputsOf } from "./model-file.ts";
import { lossOf, NETWORKS } from "./networks.ts";
import { NO_ID, pack } from "./packing.ts";
import type { Passage } from "./passage.ts";
import { TrainingWeights } from "./weights.ts";

/** Masks are stretches of one long draw, at random places, as drawing each anew would cost as much as the step. */
const SPARE_MASK_VALUES = 1 << 20;

/** An untrained network, and how passages become its batches. */
export class Trainee {
  readonly model: Model;
  readonly inputs: Set<string>;
  private readonly masks: string[];
  private noise = new Float32Array(0);

  constructor(
    private readonly blueprint: Blueprint,
    private readonly dropout: number,
    private readonly random: Random,
  ) {
    const weights = new TrainingWeights(random);
    const network = NETWORKS[blueprint.model](weights, blueprint);
    const { matrices, tables, variables } = weights;
    this.model = { matrices, tables, variables, scores: network.logits, loss: lossOf(network) };
    this.inputs = inputsOf(this.model.loss);
    this.masks = weights.masks;
  }

  batchOf(passages: Passage[]): Batch {
    const batch: Batch = { inputs: {}, bags: {} };
    for (const [name, { shape, data }] of Object.entries(pack(passages, this.inputs).inputs)) {
      if (data instanceof Float32Array) batch.inputs[name] = { shape, data };
      else batch.bags[name] = { shape: [...shape], bags: bagsOf(data) };
    }
    const [rows, steps] = batch.inputs.weight.shape;
    for (const name of this.masks) batch.inputs[name] = this.mask([rows, steps, this.blueprint.width]);
    return batch;
  }

  private mask(shape: number[]): Floats {
    const { dropout, random } = this;
    const size = shape[0] * shape[1] * shape[2];
    if (this.noise.length < size + SPARE_MASK_VALUES) {
      this.noise = new Float32Array(size + 2 * SPARE_MASK_VALUES).map(() =>
        random.next() < dropout ? 0 : 1 / (1 - dropout),
      );
    }
    const start = random.below(this.noise.length - size);
    return { shape, data: this.noise.subarray(start, start + size) };
  }
}

function bagsOf(ids: Int32Array): Bags {
  const bags = new Bags();
  for (const id of ids) {
    if (id !== NO_ID) bags.add(id);
    bags.close();
  }
  return bags;
}
