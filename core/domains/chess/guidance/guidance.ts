/** Writes a tutor's guidance about a mistake: facts from clues.ts and fault.ts, in the words of wording.ts. */
import type { Board } from "../../../chess/board.ts";
import { destinationOf, type Move, originOf } from "../../../chess/move.ts";
import { toSan } from "../../../chess/notation.ts";
import { ROLE_NAMES, roleOf } from "../../../chess/pieces.ts";
import { SQUARE_NAMES } from "../../../chess/squares.ts";
import type { Random } from "../../../random.ts";
import { type Clue, cluesOf, tellingClues } from "./clues.ts";
import { type Fault, faultOf } from "./fault.ts";
import { CLUE_PHRASINGS, FAULT_PHRASINGS, type GuidanceMode, MODE_WORDINGS, type Phrasings } from "./wording.ts";

export type Split = "train" | "test";

/** All that guidance may say of one mistake. */
export interface MistakeFacts {
  /** The two moves in SAN, and the better move's piece and squares. */
  names: { wrong: string; better: string; role: string; from: string; to: string };
  aims: Clue[];
  wrongAim: Clue;
  fault: Fault | undefined;
}

/** The share of a test record's phrasings that are ones which training never sees. */
const HELD_OUT_SHARE = 0.5;

export function factsOf(board: Board, wrong: Move, better: Move): MistakeFacts {
  return {
    names: {
      wrong: toSan(board, wrong),
      better: toSan(board, better),
      role: ROLE_NAMES[roleOf(board.squares[originOf(better)])],
      from: SQUARE_NAMES[originOf(better)],
      to: SQUARE_NAMES[destinationOf(better)],
    },
    aims: tellingClues(board, better),
    wrongAim: cluesOf(board, wrong)[0],
    fault: faultOf(board, wrong, better),
  };
}

export function writeGuidance(
  { names, aims, wrongAim, fault }: MistakeFacts,
  mode: GuidanceMode,
  split: Split,
  random: Random,
): { guidance: string; statesAnswer: boolean } {
  const { statesAnswer, openings, advice } = MODE_WORDINGS[mode];
  const say = (phrasings: Phrasings, slots: Record<string, string>): string => {
    const heldOut = phrasings.length - 1;
    const chosen = split === "test" && random.next() < HELD_OUT_SHARE ? heldOut : random.below(heldOut);
    return phrasings[chosen].replace(/\{(\w+)\}/g, (_slot, name: string) => slots[name]);
  };
  const sayClue = ({ kind, role, square }: Clue): string =>
    say(CLUE_PHRASINGS[kind], { role: ROLE_NAMES[role], square: SQUARE_NAMES[square] });

  // A hanging piece may stand on the very square that the better move goes to.
  const faultSlots: Record<string, string> =
    fault?.kind === "hangs"
      ? { role: ROLE_NAMES[fault.role], where: statesAnswer ? ` on ${SQUARE_NAMES[fault.square]}` : "" }
      : {};
  const opening = say(openings, {
    wrong: names.wrong,
    wrongAim: sayClue(wrongAim),
    fault: say(FAULT_PHRASINGS[fault?.kind ?? "unexplained"], faultSlots),
  });
  const closing = say(advice, { ...names, piece: `${names.role} on ${names.from}`, aims: listOf(aims.map(sayClue)) });
  return { guidance: `${opening} ${closing}`, statesAnswer };
}

function listOf(phrases: string[]): string {
  return phrases.length === 1 ? phrases[0] : `${phrases.slice(0, -1).join(", ")} and ${phrases.at(-1)}`;
}
