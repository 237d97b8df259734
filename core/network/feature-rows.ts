import { Bags } from "./embedding.ts";

/** How many numbers a row has, and how many table rows its categories can name. */
export interface RowLayout {
  numbers: number;
  categories: number;
}

/**
 * Collects the features of a batch, row by row. A feature is known by its place in the row, so every row must make
 * the same calls in the same order.
 */
export class FeatureRows {
  readonly numbers: Float32Array;
  readonly bags = new Bags();
  private column = 0;
  private firstCategory = 0;

  constructor(
    private readonly layout: RowLayout,
    rows: number,
  ) {
    this.numbers = new Float32Array(rows * layout.numbers);
  }

  number(value: number): void {
    this.numbers[this.column++] = value;
  }

  flag(value: boolean): void {
    this.numbers[this.column++] = value ? 1 : 0;
  }

  /** A flag for each value from 1 to `count`. 0 sets none. */
  oneOf(value: number, count: number): void {
    if (value > 0) this.numbers[this.column + value - 1] = 1;
    this.column += count;
  }

  /** One of `count` values, each with an embedding of its own. */
  category(value: number, count: number): void {
    this.bags.add(this.firstCategory + value);
    this.firstCategory += count;
  }

  /** Any number of the `count` values. */
  categories(values: readonly number[], count: number): void {
    for (const value of values) this.bags.add(this.firstCategory + value);
    this.firstCategory += count;
  }

  endRow(): void {
    const written = this.column - this.bags.ends.length * this.layout.numbers;
    if (written !== this.layout.numbers || this.firstCategory !== this.layout.categories) {
      throw new Error(`A row of ${written} numbers and ${this.firstCategory} categories does not fit the layout`);
    }
    this.firstCategory = 0;
    this.bags.close();
  }

  /** Leaves a row of zeros, as padding. */
  skipRow(): void {
    this.column += this.layout.numbers;
    this.bags.close();
  }
}
