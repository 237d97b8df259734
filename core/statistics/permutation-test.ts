import type { Random } from "../random.ts";
import { sum } from "./descriptive.ts";

const MAX_EXACT_PAIRS = 16;
const SAMPLED_PATTERNS = 49_999;
/** One random word has the signs of this many differences. */
const WORD = 32;

/** For each eight differences of a word, their sum under all 256 patterns of signs. A word then costs four lookups. */
function signedSums(differences: readonly number[]): Float64Array {
  const table = new Float64Array((256 * WORD) / 8);
  for (let block = 0; block < WORD / 8; block++) {
    const eight = differences.slice(block * 8, block * 8 + 8);
    const sums = table.subarray(256 * block, 256 * (block + 1)).fill(sum(eight));
    for (let signs = 1; signs < 256; signs++) {
      const flipped = 31 - Math.clz32(signs);
      sums[signs] = sums[signs ^ (1 << flipped)] - 2 * (eight[flipped] ?? 0);
    }
  }
  return table;
}

/** Without `random`, each pattern's signs are the bits of its number. */
function addWord(totals: Float64Array, sums: Float64Array, random?: Random): void {
  for (let pattern = 0; pattern < totals.length; pattern++) {
    const signs = random ? random.uint32() | 0 : pattern;
    totals[pattern] +=
      sums[signs & 255] +
      sums[256 + ((signs >> 8) & 255)] +
      sums[512 + ((signs >> 16) & 255)] +
      sums[768 + ((signs >> 24) & 255)];
  }
}

/**
 * The two-sided p-value of paired differences: how often flipping their signs at random gives a sum as far from zero.
 * It is exact up to 16 pairs. Beyond that it is sampled, and counts the observed pattern too, so it is never zero.
 */
export function pairedPermutationTest(differences: readonly number[], random: Random): number {
  // A tie must stay a tie, in whatever order its terms were added.
  const observed = Math.abs(sum(differences)) - 1e-12 * sum(differences.map(Math.abs));
  const isExact = differences.length <= MAX_EXACT_PAIRS;
  const patterns = isExact ? 2 ** differences.length : SAMPLED_PATTERNS;
  const totals = new Float64Array(patterns);
  // Word by word, so that the table being read fits the processor's nearest cache.
  for (let start = 0; start < differences.length; start += WORD) {
    addWord(totals, signedSums(differences.slice(start, start + WORD)), isExact ? undefined : random);
  }
  let asExtreme = 0;
  for (let pattern = 0; pattern < patterns; pattern++) if (Math.abs(totals[pattern]) >= observed) asExtreme++;
  return isExact ? asExtreme / patterns : (asExtreme + 1) / (patterns + 1);
}
