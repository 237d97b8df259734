/** Seeded random numbers (mulberry32), so that the same seed gives the same split, weights and p-values. */
export class Random {
  private state: number;

  /** Each `stream` label gives an independent sequence, so that one use of a seed cannot disturb another. */
  constructor(seed: number, stream = "") {
    let state = seed | 0;
    for (let index = 0; index < stream.length; index++) {
      state = Math.imul(state ^ stream.charCodeAt(index), 0x9e3779b1);
      state ^= state >>> 15;
    }
    this.state = state;
  }

  uint32(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  }

  /** Uniform on [0, 1). */
  next(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number from 0 up to, and not including, `bound`. */
  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Shuffles in place. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const moved = items[last];
      items[last] = items[other];
      items[other] = moved;
    }
    return items;
  }
}
