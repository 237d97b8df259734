/** Having a model write the guidance of a dataset's guided records. */
import { chatOf } from "../chat.ts";
import type { DomainRules } from "../domains/domain.ts";
import type { ImportResult } from "../jobs/import.ts";
import type { GuidedRecord } from "../records.ts";
import type { Prompt } from "./request.ts";

interface TeachingMode {
  key: string;
  description: string;
  statesAnswer: boolean;
}

export interface RewritePlan {
  modes: TeachingMode[];
  /** Whether the records are dealt among `modes` in turn. Otherwise each keeps its own mode. */
  dealsModes: boolean;
  /** The most guided records of the pool to rewrite. The others are left out. */
  poolRecords: number;
}

export interface RewrittenSource extends RewritePlan, Pick<ImportResult, "pool" | "students"> {
  kind: "rewritten";
  report: Omit<ImportResult["report"], "leakage">;
}

const SYSTEM =
  "You are a tutor. A student has made a mistake, and you write the short message that they will read before they " +
  "try again. Write two to four sentences of plain text, addressed to the student, and nothing else.";
const SLOT = "[YOUR MESSAGE]";
const ANSWER_TOKENS = 400;
/** Three sentences or so. */
export const USUAL_GUIDANCE_BYTES = 350;

/** Undefined for a record whose own mode the lab does not know. */
export function modeFor(plan: RewritePlan, record: GuidedRecord<unknown>, index: number): TeachingMode | undefined {
  return plan.dealsModes ? plan.modes[index % plan.modes.length] : plan.modes.find(({ key }) => key === record.mode);
}

export function guidancePrompt<Problem>(
  rules: DomainRules<Problem>,
  record: GuidedRecord<Problem>,
  mode: TeachingMode,
): Prompt {
  const [question, answer, tutorTurn] = chatOf(rules, record, "", SLOT);
  const content = [
    `The student was asked:\n${question.content}`,
    `The student answered:\n${answer.content}`,
    `The student will now be shown:\n${tutorTurn.content}`,
    `The right reply to that is:\n${record.correction}`,
    `Write what goes in place of ${SLOT}, in this style: ${mode.description}`,
    mode.statesAnswer ? "Say what the right answer is." : "Do not give the right answer away.",
  ].join("\n\n");
  return { system: SYSTEM, messages: [{ role: "user", content }], answerTokens: ANSWER_TOKENS, mustFinish: true };
}
