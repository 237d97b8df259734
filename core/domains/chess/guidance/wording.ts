/** The words of guidance. Every claim in them is a `{slot}`, filled from facts that were read off the board. */
import type { ClueKind } from "./clues.ts";
import type { Fault } from "./fault.ts";

/** The last phrasing of each list is kept for the test split, so that a simulator cannot pass by recall alone. */
export type Phrasings = readonly [string, string, ...string[]];

/** Each completes "the piece can …". */
export const CLUE_PHRASINGS: Record<ClueKind, Phrasings> = {
  mate: ["deliver checkmate", "end the game with checkmate", "force checkmate on the spot"],
  promote: ["promote to a {role}", "promote and become a {role}", "promote, making a new {role}"],
  capture: ["capture a {role}", "take a {role}", "capture an enemy {role}", "take an enemy {role} off the board"],
  castle: [
    "seek shelter and bring a rook into play",
    "find shelter with a rook's help",
    "get to shelter behind a rook",
  ],
  check: ["give check", "put the king in check", "hit the king with a check"],
  answerCheck: ["deal with the threat to your king", "meet the threat to your king", "end the threat to your king"],
  escape: ["escape from danger", "get out of danger", "slip away from danger"],
  attack: [
    "attack the {role} on {square}",
    "put pressure on the {role} on {square}",
    "aim at the {role} on {square}",
    "start an attack on the {role} on {square}",
  ],
  defend: [
    "defend the {role} on {square}",
    "protect the {role} on {square}",
    "support the {role} on {square}",
    "help to defend the {role} on {square}",
  ],
  develop: ["develop", "develop off its first rank", "develop and join the game"],
  openFile: ["reach a file free of your pawns", "switch to a file free of your pawns", "use a file free of your pawns"],
  forward: ["advance", "move forward", "push forward", "press forward"],
  back: ["retreat", "drop back", "move back", "fall back"],
  sideways: ["move sideways", "slide sideways", "shift sideways"],
  kingside: ["head towards the kingside", "move in the kingside's direction", "lean towards the kingside"],
  queenside: ["head towards the queenside", "move in the queenside's direction", "lean towards the queenside"],
  sameFile: ["go straight along its file", "keep straight on its file", "travel straight without changing file"],
  centre: ["reach the centre", "occupy the centre", "settle in the centre"],
  edge: ["end up on the edge of the board", "land on the edge", "stop at the board's edge"],
  ownHalf: ["land in your own half", "end up in your own half", "finish on your own side of the board"],
  enemyHalf: ["land in the opponent's half", "end up in the opponent's half", "finish in the opponent's territory"],
  shortStep: ["make only a short step", "go just a short way", "keep its journey short"],
  longerStep: ["go further than a single step", "travel further than one square", "stride further than one step"],
};

/** Each completes "your move …". `{where}` is left empty in the modes that withhold the move. */
export const FAULT_PHRASINGS: Record<Fault["kind"] | "unexplained", Phrasings> = {
  allowsMate: ["allows mate in one", "lets your opponent mate at once", "runs into an immediate mate"],
  hangs: [
    "leaves a {role}{where} hanging",
    "lets your opponent win material, starting with a {role}{where}",
    "puts a {role}{where} at risk",
    "exposes a {role}{where} to loss",
  ],
  unexplained: ["misses something better", "is not the best here", "lets a chance go by", "falls short of the best"],
};

interface ModeWording {
  statesAnswer: boolean;
  /** About the wrong move. */
  openings: Phrasings;
  /** About the better one. */
  advice: Phrasings;
}

export const GUIDANCE_MODES = ["error_remediation", "comparative", "strategic", "socratic"] as const;
export type GuidanceMode = (typeof GUIDANCE_MODES)[number];

export const MODE_WORDINGS: Record<GuidanceMode, ModeWording> = {
  error_remediation: {
    statesAnswer: true,
    openings: [
      "{wrong} {fault}.",
      "The trouble with {wrong} is that it {fault}.",
      "You played {wrong}, which {fault}.",
      "Your move {fault}.",
      "Here is what went wrong: {wrong} {fault}.",
    ],
    advice: [
      "Play {better} instead, so that your {piece} can {aims}.",
      "The right move is {better}: your {role} goes from {from} to {to}, and gets to {aims}.",
      "Correct it with {better}, which lets your {piece} {aims}.",
      "Move your {role} from {from} to {to}. With {better} it gets to {aims}.",
      "What you needed was {better}, sending your {piece} to {to} to {aims}.",
    ],
  },
  comparative: {
    statesAnswer: true,
    openings: [
      "Your {wrong} does {wrongAim}, but it {fault}.",
      "{wrong} may {wrongAim}, yet it {fault}.",
      "Weigh two moves. {wrong} {fault}.",
      "On one side is {wrong}: it does {wrongAim}, though it {fault}.",
    ],
    advice: [
      "Compare {better}, where your {piece} gets to {aims}. That is the stronger move.",
      "{better} is better, as it lets your {piece} {aims}.",
      "By contrast, {better} has your {piece} {aims}, and is the one to prefer.",
      "Of the two, choose {better}: from {from} to {to}, your {role} can {aims}.",
      "Set it against {better}, which comes out ahead and has your {piece} {aims}.",
    ],
  },
  strategic: {
    statesAnswer: false,
    openings: [
      "Your last idea {fault}.",
      "Rethink the plan, because that move {fault}.",
      "That plan {fault}.",
      "Look at the whole position, since your choice {fault}.",
    ],
    advice: [
      "The piece that matters is your {piece}. It should {aims}.",
      "Build your plan around your {piece}, which wants to {aims}.",
      "Give your {piece} a job: it needs to {aims}.",
      "The position calls for your {piece} to {aims}.",
      "A sounder course is to have your {piece} {aims}.",
    ],
  },
  socratic: {
    statesAnswer: false,
    openings: [
      "Can you see why your move {fault}?",
      "Did you notice that your move {fault}?",
      "What if I told you that it {fault}?",
      "Would you still play it, knowing that it {fault}?",
    ],
    advice: [
      "How could your {piece} {aims}?",
      "What about your {piece}? Is there a way for it to {aims}?",
      "Where would your {piece} have to go to {aims}?",
      "Have you looked at your {piece}? Can it {aims}?",
      "Which move would let your {piece} {aims}?",
    ],
  },
};
