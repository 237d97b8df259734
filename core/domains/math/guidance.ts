/** Writes a tutor's guidance about a wrong answer, from nothing but what the answer table shows to be true. */
import type { Random } from "../../random.ts";
import { numericValue } from "./answers.ts";
import { labelOf, type MathProblem } from "./problem.ts";
import { PHRASINGS, type Remark } from "./wording.ts";

export const MODES = ["error_remediation", "socratic", "conceptual"] as const;
type Mode = (typeof MODES)[number];

export interface Mistake {
  problem: MathProblem;
  wrong: string;
  key: string;
  /** Whether many other students gave the same answer. */
  isCommon: boolean;
}

/** The share of a test record's phrasings that are ones which training never sees. */
const HELD_OUT_SHARE = 0.5;

const isNear = (one: number, other: number): boolean => Math.abs(one - other) <= 1e-9 * Math.abs(other);

export function valueIn({ options }: MathProblem, answer: string): number {
  return numericValue(options.find(({ letter }) => letter === answer)?.text ?? answer);
}

/** How a right number stands to a wrong one. Nothing holds of NaN. */
export const RELATIONS = {
  sign: (right: number, wrong: number): boolean => right !== 0 && isNear(-wrong, right),
  placeValue: (right: number, wrong: number): boolean =>
    right !== 0 && [10, 100, 1000].some((power) => isNear(wrong * power, right) || isNear(wrong / power, right)),
  reciprocal: (right: number, wrong: number): boolean => right !== wrong && isNear(right * wrong, 1),
  larger: (right: number, wrong: number): boolean => right > wrong,
  smaller: (right: number, wrong: number): boolean => right < wrong,
};

export function writeGuidance(
  { problem, wrong, key, isCommon }: Mistake,
  mode: Mode,
  split: "train" | "test",
  random: Random,
): { guidance: string; statesAnswer: boolean } {
  const name = (answer: string): string => {
    const option = problem.options.find(({ letter }) => letter === answer);
    return option ? labelOf(option) : answer;
  };
  const others = problem.options.filter(({ letter }) => letter !== wrong && letter !== key);
  const skill = problem.skills.at(-1) ?? "";
  const slots: Record<string, string> = {
    wrong: name(wrong),
    key: name(key),
    other: others.length > 0 ? labelOf(random.pick(others)) : "",
    skill,
  };
  const [right, given] = [valueIn(problem, key), valueIn(problem, wrong)];
  const relation = (Object.keys(RELATIONS) as (keyof typeof RELATIONS)[]).find((each) => RELATIONS[each](right, given));

  const remarks: Record<Mode, (Remark | false)[]> = {
    error_remediation: ["rejects", isCommon && "commonSlip", "states"],
    // Ruling out the only other option would give the answer away.
    socratic: [
      "asksWhy",
      others.length > 1 && "asksToRuleOut",
      right > given && "asksLarger",
      right < given && "asksSmaller",
    ],
    conceptual: [/\p{L}/u.test(skill) && "skill", relation ?? "check"],
  };
  const say = (remark: Remark): string => {
    const heldOut = PHRASINGS[remark].length - 1;
    const chosen = split === "test" && random.next() < HELD_OUT_SHARE ? heldOut : random.below(heldOut);
    return PHRASINGS[remark][chosen].replace(/\{(\w+)\}/g, (_slot, slot: string) => slots[slot]);
  };
  const guidance = remarks[mode].flatMap((remark) => (remark ? say(remark) : [])).join(" ");
  return { guidance, statesAnswer: mode === "error_remediation" };
}
