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

type Lists = Pick<Bags, "ids" | "ends">;

/** Telling V8 that an offset is below 2³⁰ spares each read a check for overflow. */
const OFFSET_BITS = 2 ** 30 - 1;

/** One row for each bag. */
export function sumBags({ shape: [, width], data: rows }: Floats, { ids, ends }: Lists): Float32Array {
  const sums = new Float32Array(ends.length * width);
  for (let bag = 0, start = 0; bag < ends.length; start = ends[bag++]) {
    const end = ends[bag];
    let column = 0;
    // Eight totals at a time stay in registers, which is twice as fast as adding into `sums`.
    for (; column + 8 <= width; column += 8) {
      // biome-ignore format: one line shows that they are alike
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (let index = start; index < end; index++) {
        const from = (Math.imul(ids[index], width) + column) & OFFSET_BITS;
        a += rows[from];
        b += rows[from + 1];
        c += rows[from + 2];
        d += rows[from + 3];
        e += rows[from + 4];
        f += rows[from + 5];
        g += rows[from + 6];
        h += rows[from + 7];
      }
      const to = bag * width + column;
      sums[to] = a;
      sums[to + 1] = b;
      sums[to + 2] = c;
      sums[to + 3] = d;
      sums[to + 4] = e;
      sums[to + 5] = f;
      sums[to + 6] = g;
      sums[to + 7] = h;
    }
    for (; column < width; column++) {
      for (let index = start; index < end; index++) sums[bag * width + column] += rows[ids[index] * width + column];
    }
  }
  return sums;
}

/** The rows of a table that a batch used, in order, and the gradient of each in turn. */
export interface RowGradients {
  used: number[];
  slopes: Float32Array;
}

/** Passes the gradient of `sumBags` back. That is a sum of bags too: for each row, of the bags that it was in. */
export function rowGradients(
  { shape: [rows, width] }: Floats,
  { ids, ends }: Lists,
  ofSums: Float32Array,
): RowGradients {
  const total = ends.at(-1) ?? 0;
  const places = new Int32Array(rows);
  for (let index = 0; index < total; index++) places[ids[index]]++;
  const used: number[] = [];
  const bagsOfRows: Lists = { ids: new Int32Array(total), ends: [] };
  for (let id = 0, start = 0; id < rows; id++) {
    const count = places[id];
    if (count === 0) continue;
    places[id] = start;
    start += count;
    used.push(id);
    bagsOfRows.ends.push(start);
  }
  for (let bag = 0, index = 0; bag < ends.length; bag++) {
    for (; index < ends[bag]; index++) bagsOfRows.ids[places[ids[index]]++] = bag;
  }
  return { used, slopes: sumBags({ shape: [ends.length, width], data: ofSums }, bagsOfRows) };
}

/** Trains a table in place, and leaves alone the rows that a batch does not use. */
export type TableOptimiser = (gradients: RowGradients, rate: number) => void;
export type TableRule = (table: Floats) => TableOptimiser;

/** Keeps a row that has had only tiny gradients from taking a full step. */
const INITIAL_SQUARES = 1e-7;
const square = (value: number): number => value * value;

/** Both loops take four numbers a turn while they can, which halves their time. */
export const rowAdagrad: TableRule = ({ shape: [rows, width], data }) => {
  const squares = new Float32Array(rows).fill(INITIAL_SQUARES);
  const inFours = width & ~3;
  return ({ used, slopes }, rate) => {
    for (let place = 0; place < used.length; place++) {
      const id = used[place];
      const start = Math.imul(place, width) & OFFSET_BITS;
      let total = 0;
      for (let at = start; at < start + inFours; at += 4) {
        total += square(slopes[at]) + square(slopes[at + 1]) + (square(slopes[at + 2]) + square(slopes[at + 3]));
      }
      for (let at = start + inFours; at < start + width; at++) total += square(slopes[at]);
      squares[id] += total / width;
      const scale = rate / Math.sqrt(squares[id]);
      for (let column = 0; column < inFours; column += 4) {
        const from = (start + column) & OFFSET_BITS;
        const to = (Math.imul(id, width) + column) & OFFSET_BITS;
        data[to] -= scale * slopes[from];
        data[to + 1] -= scale * slopes[from + 1];
        data[to + 2] -= scale * slopes[from + 2];
        data[to + 3] -= scale * slopes[from + 3];
      }
      for (let column = inFours; column < width; column++) data[id * width + column] -= scale * slopes[start + column];
    }
  };
};

/** Adam, with a row's averages standing still while it is unused, as in PyTorch's SparseAdam. */
export const sparseAdam: TableRule = ({ shape: [, width], data }) => {
  const [means, squares] = [new Float32Array(data.length), new Float32Array(data.length)];
  let step = 0;
  return ({ used, slopes }, rate) => {
    step++;
    const scale = (rate * Math.sqrt(1 - SQUARE_DECAY ** step)) / (1 - MEAN_DECAY ** step);
    for (let place = 0; place < used.length; place++) {
      for (let at = place * width, to = used[place] * width; at < (place + 1) * width; at++, to++) {
        const slope = slopes[at];
        const mean = MEAN_DECAY * means[to] + (1 - MEAN_DECAY) * slope;
        const meanSquare = SQUARE_DECAY * squares[to] + (1 - SQUARE_DECAY) * square(slope);
        means[to] = mean;
        squares[to] = meanSquare;
        data[to] -= (scale * mean) / (Math.sqrt(meanSquare) + EPSILON);
      }
    }
  };
};
