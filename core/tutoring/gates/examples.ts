/** The guidance that the gates learn from: what a tutor might say of each mistake, and corrupted copies of it. */
import { parseFen } from "../../chess/fen.ts";
import { parseUci } from "../../chess/notation.ts";
import { cluesOf } from "../../domains/chess/guidance/clues.ts";
import { factsOf, writeGuidance } from "../../domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES, type GuidanceMode } from "../../domains/chess/guidance/wording.ts";
import type { Random } from "../../random.ts";
import { checkClaims } from "../claims/check-claims.ts";
import { type Episode, type Rollout, rankedMoves } from "../episode.ts";
import type { FalseClaimKind } from "../false-claim.ts";
import { corrupt } from "./corrupt.ts";

export interface GateExample extends Rollout {
  mode: GuidanceMode;
  /** The kinds of false claim that it makes. */
  falseClaims: Set<FalseClaimKind>;
}

const GOOD_MOVES = 5;
const MOST_CLUES = 4;
const CORRUPTED_SHARE = 0.6;
const CORRUPTED_AGAIN_SHARE = 0.2;

/** One example in each mode, each steering to one of the best moves with clues of its own. */
export function examplesOf(episode: Episode, random: Random): GateExample[] {
  const board = parseFen(episode.problem.fen);
  const good = rankedMoves(episode).filter((move) => move !== episode.wrongMove);
  return GUIDANCE_MODES.map((mode) => {
    const better = parseUci(board, random.pick(good.slice(0, GOOD_MOVES)));
    const facts = factsOf(board, parseUci(board, episode.wrongMove), better);
    const clues = cluesOf(board, better);
    const some = random.shuffle([...clues]).slice(0, 1 + random.below(MOST_CLUES));
    const aims = random.below(2) === 0 ? facts.aims : clues.filter((clue) => some.includes(clue));
    // The test split draws on every phrasing. The simulator is frozen, so none is given away to it.
    let { guidance } = writeGuidance({ ...facts, aims }, mode, random.below(3) === 0 ? "test" : "train", random);
    for (let share = CORRUPTED_SHARE; random.next() < share; share = CORRUPTED_AGAIN_SHARE) {
      guidance = corrupt(guidance, board, random);
    }
    return { episode, guidance, mode, falseClaims: new Set(checkClaims(guidance, episode).map(({ kind }) => kind)) };
  });
}
