/**
 * Sums of embeddings, their gradient and their optimiser. A batch touches few of a table's rows, so these run in
 * typed-array loops: in the graph, Gather and ScatterElements are several times slower.
 */
import { EPSILON, MEAN_DECAY, SQUARE_DECAY } from "./adam.ts";
import type { Floats } from "./tensor.ts";

/** Lists of table rows, each to be summed into one vector. */
export class Bags {
  ids = new Int32Array(1024);
  /** Where in `ids` each bag ends. */
  readonly ends: number[] = [];
  private length = 0;

  add(id: number): void {
    if (this.length === this.ids.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.ids);
      this.ids = larger;
    }
    this.ids[this.length++] = id;
  }

  close(): void {
    this.ends.push(this.length);
  }
}

/** One row for each bag. */
export function sumBags(table: Floats, { ids, ends }: Bags): Float32Array {
  const rows = table.data;
  const width = table.shape[1];
  const sums = new Float32Array(ends.length * width);
  let next = 0;
  for (let bag = 0; bag < ends.length; bag++) {
    const at = bag * width;
    // Four rows a pass, because each write to `sums` costs as much as a read.
    for (; next + 4 <= ends[bag]; next += 4) {
      const first = ids[next] * width;
      const second = ids[next + 1] * width;
      const third = ids[next + 2] * width;
      const fourth = ids[next + 3] * width;
      for (let column = 0; column < width; column++) {
        sums[at + column] +=
          rows[first + column] + rows[second + column] + rows[third + column] + rows[fourth + column];
      }
    }
    for (; next < ends[bag]; next++) {
      const row = ids[next] * width;
      for (let column = 0; column < width; column++) sums[at + column] += rows[row + column];
    }
  }
  return sums;
}

/** Moves one row of a table, from `start` up to `end`, against its gradient. */
type RowUpdate = (id: number, start: number, end: number) => void;

/** Makes, for one table, what gives each step's update. */
export type TableRule = (table: Floats, gradient: Float32Array) => (rate: number) => RowUpdate;

/** Keeps a row that has had only tiny gradients from taking a full step. */
const INITIAL_SQUARES = 1e-7;

const rowAdagrad: TableRule = ({ shape: [rows, width], data }, gradient) => {
  const squares = new Float32Array(rows).fill(INITIAL_SQUARES);
  return (rate) => (id, start, end) => {
    let total = 0;
    for (let at = start; at < end; at++) total += gradient[at] * gradient[at];
    squares[id] += total / width;
    const scale = rate / Math.sqrt(squares[id]);
    for (let at = start; at < end; at++) data[at] -= scale * gradient[at];
  };
};

/** Adam, with a row's averages standing still while it is unused, as in PyTorch's SparseAdam. */
export const sparseAdam: TableRule = ({ data }, gradient) => {
  const [means, squares] = [new Float32Array(data.length), new Float32Array(data.length)];
  let step = 0;
  return (rate) => {
    step++;
    const scale = (rate * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
    return (_id, start, end) => {
      for (let at = start; at < end; at++) {
        const slope = gradient[at];
        const mean = MEAN_DECAY * means[at] + (1 - MEAN_DECAY) * slope;
        const square = SQUARE_DECAY * squares[at] + (1 - SQUARE_DECAY) * slope * slope;
        means[at] = mean;
        squares[at] = square;
        data[at] -= (scale * mean) / (Math.sqrt(square) + EPSILON);
      }
    };
  };
};

/** Trains a table in place, and leaves alone the rows that a batch does not use. */
export class TableOptimiser {
  /** The table's gradient since the last step. */
  readonly gradient: Float32Array;
  private readonly updateAt: ReturnType<TableRule>;
  private readonly isUsed: Uint8Array;

  constructor(
    private readonly table: Floats,
    rule = rowAdagrad,
  ) {
    this.gradient = new Float32Array(table.data.length);
    this.updateAt = rule(table, this.gradient);
    this.isUsed = new Uint8Array(table.shape[0]);
  }

  /** Passes the gradient of `sumBags` back to the table's rows. */
  accumulate({ ids, ends }: Bags, ofSums: Float32Array): void {
    const { gradient, isUsed } = this;
    const width = this.table.shape[1];
    let next = 0;
    for (let bag = 0; bag < ends.length; bag++) {
      const at = bag * width;
      for (let index = next; index < ends[bag]; index++) isUsed[ids[index]] = 1;
      for (; next + 4 <= ends[bag]; next += 4) {
        const first = ids[next] * width;
        const second = ids[next + 1] * width;
        const third = ids[next + 2] * width;
        const fourth = ids[next + 3] * width;
        for (let column = 0; column < width; column++) {
          const share = ofSums[at + column];
          gradient[first + column] += share;
          gradient[second + column] += share;
          gradient[third + column] += share;
          gradient[fourth + column] += share;
        }
      }
      for (; next < ends[bag]; next++) {
        const row = ids[next] * width;
        for (let column = 0; column < width; column++) gradient[row + column] += ofSums[at + column];
      }
    }
  }

  step(rate: number): void {
    const { gradient, isUsed } = this;
    const width = this.table.shape[1];
    const update = this.updateAt(rate);
    for (let id = isUsed.indexOf(1); id >= 0; id = isUsed.indexOf(1, id + 1)) {
      update(id, id * width, (id + 1) * width);
      gradient.fill(0, id * width, (id + 1) * width);
    }
    isUsed.fill(0);
  }
}
