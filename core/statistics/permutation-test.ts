import type { Random } from "../random.ts";
import { sum } from "./descriptive.ts";

const MAX_EXACT_PAIRS = 16;
const SAMPLED_PATTERNS = 49_999;
/** One random word has the signs of four blocks. */
const BLOCKS_PER_WORD = 4;

/** For each eight differences, their sum under all 256 patterns of signs. A whole pattern then costs n/8 lookups. */
function signedSums(differences: readonly number[]): Float64Array {
  const blocks = BLOCKS_PER_WORD * Math.ceil(differences.length / (8 * BLOCKS_PER_WORD));
  const table = new Float64Array(256 * blocks);
  for (let block = 0; block < blocks; block++) {
    const eight = differences.slice(block * 8, block * 8 + 8);
    const sums = table.subarray(256 * block, 256 * (block + 1)).fill(sum(eight));
    for (let signs = 1; signs < 256; signs++) {
      const flipped = 31 - Math.clz32(signs);
      sums[signs] = sums[signs ^ (1 << flipped)] - 2 * (eight[flipped] ?? 0);
    }
  }
  return table;
}

/**
 * The two-sided p-value of paired differences: how often flipping their signs at random gives a sum as far from zero.
 * It is exact up to 16 pairs. Beyond that it is sampled, and counts the observed pattern too, so it is never zero.
 */
export function pairedPermutationTest(differences: readonly number[], random: Random): number {
  const sums = signedSums(differences);
  // A tie must stay a tie, in whatever order its terms were added.
  const observed = Math.abs(sum(differences)) - 1e-12 * sum(differences.map(Math.abs));
  const isExact = differences.length <= MAX_EXACT_PAIRS;
  const patterns = isExact ? 2 ** differences.length : SAMPLED_PATTERNS;
  let asExtreme = 0;
  for (let pattern = 0; pattern < patterns; pattern++) {
    let total = 0;
    for (let at = 0; at < sums.length; at += 256 * BLOCKS_PER_WORD) {
      const signs = isExact ? pattern : random.uint32();
      total +=
        sums[at + (signs & 255)] +
        sums[at + 256 + ((signs >>> 8) & 255)] +
        sums[at + 512 + ((signs >>> 16) & 255)] +
        sums[at + 768 + (signs >>> 24)];
    }
    if (Math.abs(total) >= observed) asExtreme++;
  }
  return isExact ? asExtreme / patterns : (asExtreme + 1) / (patterns + 1);
}
