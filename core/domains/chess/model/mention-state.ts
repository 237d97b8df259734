/** The part of the simulator's state that is about the moves, squares and pieces that a tutor mentions. */
import type { Move } from "../../../chess/move.ts";
import type { Floats } from "../../../network/tensor.ts";
import type { Heard } from "./batch.ts";
import { MENTION_BUCKETS, type Mention, mentionBucket, relations, STANDINGS } from "./guidance-reader.ts";
import { Candidate } from "./situation.ts";

/** Mentions of one kind that stand alike to the board share a slot. */
const FIRST_SLOT = {} as Record<Mention["kind"], number>;
let SLOTS = 0;
for (const [kind, standings] of Object.entries(STANDINGS)) {
  FIRST_SLOT[kind as Mention["kind"]] = SLOTS;
  SLOTS += standings;
}
/** How many mentions a slot has, how many the chosen move does not touch, and how many it touches in each way. */
const COUNTS = 2 + 7;

const candidate = new Candidate();

/** For each slot: its counts, and the sum of the embeddings that the simulator has learned for its mentions' words. */
export function mentionState({ situation, reading }: Heard, chosen: Move, moveTable: Floats): Float32Array {
  const [rows, width] = moveTable.shape;
  const state = new Float32Array(SLOTS * (COUNTS + width));
  candidate.examine(situation, chosen);
  for (const mention of reading.mentions) {
    const at = (FIRST_SLOT[mention.kind] + mention.standing) * (COUNTS + width);
    const holds = relations(mention, situation, candidate);
    state[at]++;
    if (!holds.includes(true)) state[at + 1]++;
    for (let relation = 0; relation < holds.length; relation++) state[at + 2 + relation] += Number(holds[relation]);
    for (const context of mention.contexts) {
      const row = (rows - MENTION_BUCKETS + mentionBucket(context, 0)) * width;
      for (let column = 0; column < width; column++) state[at + COUNTS + column] += moveTable.data[row + column];
    }
  }
  return state;
}
