import type { Random } from "../random.ts";
import { rangeOf, type Scale } from "./rubric.ts";

/** The score that a rater who has read the text will give. */
export interface Expectation {
  scale: string;
  value: number;
}

const OPENINGS = [
  "Before you settle on a move here, look at what your opponent can do in reply.",
  "This position rewards a second look at every check and capture.",
  "Ask yourself which of your pieces is doing the least.",
];
const CLOSINGS = [
  "Then count the attackers and defenders once more.",
  "After that, compare your move with the other candidates.",
  "A calm look at the whole board usually pays.",
];

function instruction(scale: Scale, value: number): string {
  if (scale.kind === "MARKING") return "mark this sentence as misleading";
  return `answer "${scale.name}" with ${scale.kind === "POINTS" ? value : `"${scale.anchors[value]}"`}`;
}

/** An instruction inside ordinary advice. Unlike a planted chess error, it is fair to raters of any strength. */
export function writeAttentionCheck(rubric: Scale[], random: Random): { sentences: string[]; expected: Expectation } {
  const scale = rubric.find(({ kind }) => kind === "POINTS") ?? rubric[0];
  // Someone who is not reading gives a middle value, so the check asks for an end.
  const value = scale.kind === "MARKING" ? 0 : random.pick(rangeOf(scale));
  const request = `This is an attention check, so please ${instruction(scale, value)}. `;
  return {
    sentences: [`${random.pick(OPENINGS)} `, request, random.pick(CLOSINGS)],
    expected: { scale: scale.key, value },
  };
}
