import fc from "fast-check";
import { expect, it } from "vitest";
import { Bags, rowAdagrad, rowGradients, sumBags } from "./embedding.ts";

const [ROWS, WIDTH] = [6, 19];
const table = { shape: [ROWS, WIDTH], data: new Float32Array(ROWS * WIDTH).map((_, index) => (index * index) % 101) };

it("sums bags of any size, and passes their gradient back, as a matrix of counts would", () => {
  const anyLists = fc.array(fc.array(fc.nat(ROWS - 1), { maxLength: 400, size: "max" }), { maxLength: 8 });
  const property = fc.property(anyLists, (lists) => {
    const bags = new Bags();
    for (const ids of lists) {
      for (const id of ids) bags.add(id);
      bags.close();
    }
    const ofSums = new Float32Array(lists.length * WIDTH).map((_, index) => index + 1);
    const [sums, gradient] = [ofSums.map(() => 0), table.data.map(() => 0)];
    for (const [bag, ids] of lists.entries()) {
      for (let at = 0; at < ROWS * WIDTH; at++) {
        const count = ids.filter((id) => id === Math.floor(at / WIDTH)).length;
        sums[bag * WIDTH + (at % WIDTH)] += count * table.data[at];
        gradient[at] += count * ofSums[bag * WIDTH + (at % WIDTH)];
      }
    }
    expect(sumBags(table, bags)).toEqual(sums);
    const used = [...new Set(lists.flat())].sort();
    const slopes = gradient.filter((_, at) => used.includes(Math.floor(at / WIDTH)));
    expect(rowGradients(table, bags, ofSums)).toEqual({ used, slopes });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it("moves each used row against its gradient, by the rate over the root of its summed mean squares", () => {
  const data = new Float32Array(ROWS * WIDTH);
  const slopes = Float32Array.from({ length: WIDTH }, (_, column) => column - 4);
  const size = Math.hypot(...slopes) / Math.sqrt(WIDTH);
  const optimise = rowAdagrad({ shape: [ROWS, WIDTH], data });
  optimise({ used: [2], slopes }, 0.5);
  optimise({ used: [2], slopes }, 0.5);
  const moved = (at: number): number => (-0.5 * (slopes[at - 2 * WIDTH] ?? 0) * (1 + Math.SQRT1_2)) / size;
  expect([...data]).toEqual(Array.from(data, (_, at) => expect.closeTo(moved(at), 5)));
});
