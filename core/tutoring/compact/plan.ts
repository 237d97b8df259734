/**
 * The compact tutor settles what to say one decision at a time, as a language model settles one token at a time: the
 * mode, the move to steer toward, whether to name the fault, and then clue after clue. Templates supply the words.
 */
import { type Clue, isSameClue } from "../../domains/chess/guidance/clues.ts";
import { writeGuidance } from "../../domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES, type GuidanceMode } from "../../domains/chess/guidance/wording.ts";
import type { Random } from "../../random.ts";
import { type Briefing, type Goal, MAX_OPTIONS } from "./briefing.ts";

const MAX_CLUES = 4;

export const STAGES = ["mode", "goal", "fault", "clues", "done"] as const;

export interface Plan {
  briefing: Briefing;
  /** What is to be decided next. Later fields have their defaults until then. */
  stage: (typeof STAGES)[number];
  mode?: GuidanceMode;
  goal: Goal;
  namesFault: boolean;
  clues: Clue[];
}

export function blankPlan(briefing: Briefing): Plan {
  return { briefing, stage: "mode", goal: briefing.goals[0], namesFault: false, clues: [] };
}

/** The plans that the next decision can lead to. None once it is done. */
export function optionsOf(plan: Plan): Plan[] {
  const { briefing, goal, clues } = plan;
  switch (plan.stage) {
    case "mode":
      return GUIDANCE_MODES.map((mode) => ({ ...plan, stage: "goal", mode }));
    case "goal":
      return briefing.goals.map((each) => ({ ...plan, stage: each.facts.fault ? "fault" : "clues", goal: each }));
    case "fault":
      return [true, false].map((namesFault) => ({ ...plan, stage: "clues", namesFault }));
    case "clues": {
      const stage = clues.length + 1 === MAX_CLUES ? "done" : "clues";
      const unsaid = goal.clues.filter((clue) => !clues.includes(clue)).slice(0, MAX_OPTIONS - 1);
      const longer = unsaid.map((clue): Plan => ({ ...plan, stage, clues: [...clues, clue] }));
      return clues.length === 0 ? longer : [...longer, { ...plan, stage: "done" }];
    }
    case "done":
      return [];
  }
}

export interface Decision {
  options: Plan[];
  chosen: number;
}

/** The decisions behind the reference guidance: the best move, its fault and its telling clues. */
export function referenceDecisions(briefing: Briefing, mode: GuidanceMode): Decision[] {
  const { aims, fault } = briefing.goals[0].facts;
  const agrees = ({ stage, goal, clues, ...option }: Plan): boolean =>
    option.mode === mode &&
    goal.rank === 0 &&
    (stage === "goal" || stage === "fault" || option.namesFault === Boolean(fault)) &&
    clues.every((clue) => aims.some((aim) => isSameClue(aim, clue)));

  const decisions: Decision[] = [];
  for (let options = optionsOf(blankPlan(briefing)); options.length > 0; ) {
    const chosen = options.findIndex(agrees);
    decisions.push({ options, chosen });
    options = optionsOf(options[chosen]);
  }
  return decisions;
}

export function wordsOf({ goal, mode = "socratic", namesFault, clues }: Plan, random: Random): string {
  const aims = goal.clues.filter((clue) => clues.includes(clue));
  const facts = { ...goal.facts, aims, fault: namesFault ? goal.facts.fault : undefined };
  return writeGuidance(facts, mode, "train", random).guidance;
}
