/** What the simulator's guidance reader holds of a tutor's turn, once the network has chosen its move. */
import type { Move } from "../../../chess/move.ts";
import type { Floats } from "../../../network/tensor.ts";
import type { Heard } from "./batch.ts";
import { MENTION_BUCKETS, type Mention, mentionBucket, relations, STANDINGS } from "./guidance-reader.ts";
import { Candidate } from "./situation.ts";

/** The word embeddings keep what bears on the move and drop the style, so the words are also given, folded. */
const WORD_COLUMNS = 512;
/** Mentions of one kind that stand alike to the board share a slot. */
const SLOTS = Object.entries(STANDINGS).flatMap(([kind, standings]) => Array<string>(standings).fill(kind));
const MOST_RELATIONS = 7;
/** How many mentions a slot has, how many the chosen move does not touch, and how many it touches in each way. */
const COUNTS = 2 + MOST_RELATIONS;

const candidate = new Candidate();
const slotOf = ({ kind, standing }: Mention): number => SLOTS.indexOf(kind) + standing;

/** The words, then for each slot its counts and the sum of the embeddings learned for its mentions' contexts. */
export function readerState({ situation, reading }: Heard, chosen: Move, moveTable: Floats): Float32Array {
  const [rows, width] = moveTable.shape;
  const state = new Float32Array(WORD_COLUMNS + SLOTS.length * (COUNTS + width));
  for (const word of reading.words) state[word % WORD_COLUMNS]++;
  candidate.examine(situation, chosen);
  for (const mention of reading.mentions) {
    const at = WORD_COLUMNS + slotOf(mention) * (COUNTS + width);
    const holds = relations(mention, situation, candidate);
    state[at]++;
    if (!holds.includes(true)) state[at + 1]++;
    for (let relation = 0; relation < holds.length; relation++) state[at + 2 + relation] += Number(holds[relation]);
    for (const context of mention.contexts) {
      // The mentions' rows end the table. The first relation is that of being the move, or the piece that makes it.
      const row = (rows - MENTION_BUCKETS + mentionBucket(context, 0)) * width;
      for (let column = 0; column < width; column++) state[at + COUNTS + column] += moveTable.data[row + column];
    }
  }
  return state;
}
