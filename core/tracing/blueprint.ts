import type { AnswerLog } from "./answer-log.ts";
import { type Tallies, tally } from "./ease.ts";
import type { TracingModel, TracingSettings } from "./settings.ts";

/** With fewer answers than this, an item's vector would learn them by heart. */
const ANSWERS_FOR_A_VECTOR = 50;

/** All that a model is besides its weights. It is stored in the model's ONNX file. */
export interface Blueprint extends Pick<TracingSettings, "window" | "width" | "heads" | "decay"> {
  model: TracingModel;
  usesTimes: boolean;
  items: string[];
  skills: string[];
  /** Each one's row in its tables. Row 0 is for those that training saw too little of. */
  rows: Record<"item" | "skill", number[]>;
  tallies: Tallies;
}

function numberRows(answers: number[], least: number): number[] {
  let last = 0;
  return answers.map((count) => (count >= least ? ++last : 0));
}

export function blueprintFor(
  model: TracingModel,
  log: AnswerLog,
  training: number[],
  { window, width, heads, decay }: TracingSettings,
): Blueprint {
  const tallies = tally(log, training);
  const least = model === "sakt-skill" ? ANSWERS_FOR_A_VECTOR : 1;
  const rows = { item: numberRows(tallies.item.answers, least), skill: numberRows(tallies.skill.answers, least) };
  const { items, skills, hasTimes: usesTimes } = log;
  return { model, window, width, heads, decay, usesTimes, items, skills, rows, tallies };
}

export const rowCount = ({ rows }: Blueprint, kind: "item" | "skill"): number => rows[kind].filter(Boolean).length + 1;
