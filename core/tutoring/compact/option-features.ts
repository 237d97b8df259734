/** How the policy sees an option: as the plan that it would lead to. */
import { type ClueKind, isSameClue } from "../../domains/chess/guidance/clues.ts";
import { CLUE_PHRASINGS, GUIDANCE_MODES } from "../../domains/chess/guidance/wording.ts";
import type { FeatureRows, RowLayout } from "../../network/feature-rows.ts";
import { sum } from "../../statistics/descriptive.ts";
import { type Plan, STAGES } from "./plan.ts";

/** The totals of the calls below. `endRow` checks them, and names the right ones after a change. */
export const OPTION_LAYOUT: RowLayout = { numbers: 81, categories: 0 };

const CLUE_KINDS = Object.keys(CLUE_PHRASINGS) as ClueKind[];

export function writeOption(row: FeatureRows, plan: Plan): void {
  const { briefing, stage, mode, goal, namesFault, clues } = plan;
  row.number(1);
  row.oneOf(STAGES.indexOf(stage), STAGES.length - 1);
  row.oneOf(mode ? GUIDANCE_MODES.indexOf(mode) + 1 : 0, GUIDANCE_MODES.length);
  row.number(Math.min(briefing.episode.problem.ply, 120) / 60);

  row.number(goal.gain);
  row.number(goal.gain / briefing.goals[0].gain);
  row.flag(goal.rank === 0);
  row.number(Math.log1p(goal.rank) / 2);
  row.oneOf(goal.role, 6);
  row.flag(goal.movesMistakenPiece);
  row.flag(goal.facts.fault?.kind === "allowsMate");
  row.flag(goal.facts.fault?.kind === "hangs");
  row.flag(namesFault);
  row.number(Math.log1p(goal.rivals.length) / 2);

  // The moves that would still fit all that has been said, and what the student would lose by taking one.
  const fitting = goal.rivals.filter((rival) =>
    clues.every((clue) => rival.clues.some((own) => isSameClue(own, clue))),
  );
  const regrets = fitting.map(({ gain }) => goal.gain - gain);
  row.flag(fitting.length === 0);
  row.number(Math.log1p(fitting.length));
  row.number(sum(regrets) / (fitting.length + 1));
  row.number(Math.max(0, ...regrets));

  const latest = clues.at(-1);
  row.oneOf(clues.length, 4);
  row.flag(clues[0] === goal.clues[0]);
  row.number(latest ? goal.clues.indexOf(latest) / 4 : 0);
  row.oneOf(CLUE_KINDS.indexOf(goal.clues[0].kind) + 1, CLUE_KINDS.length);
  for (const kind of CLUE_KINDS) row.flag(clues.some((clue) => clue.kind === kind));
  row.endRow();
}
