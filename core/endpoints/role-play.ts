import { chatOf } from "../chat.ts";
import type { DomainRules } from "../domains/domain.ts";
import { questionFor } from "../language-models/questions.ts";
import type { LearnerRecord } from "../records.ts";
import type { Prompt } from "./request.ts";

const SYSTEM =
  "You play one particular student, who is described to you. Give the answer that this student would give, " +
  "at their level and with their usual mistakes. If a tutor replies, give the student's next attempt. " +
  "Write the answer alone, in the form that is asked for, with no explanation.";

/** Enough for an essay. It is the same for every record, as a limit fitted to the target would hint at it. */
const ANSWER_TOKENS = 512;

/** `guidance` replaces the record's own, for the controls. `ownModel` was tuned on the student, and needs no telling. */
export function studentPrompt<Problem>(
  rules: DomainRules<Problem>,
  record: LearnerRecord<Problem>,
  profile: string,
  { guidance, ownModel }: { guidance?: string; ownModel?: string },
): Prompt {
  if (!ownModel) {
    const messages = chatOf(rules, record, profile, guidance);
    return { system: SYSTEM, messages, answerTokens: ANSWER_TOKENS, mustFinish: false };
  }
  const { messages, maxTokens, repetitionPenalty, choices } = questionFor(rules, record, profile, guidance);
  return {
    messages,
    answerTokens: maxTokens,
    mustFinish: false,
    tuned: { model: ownModel, repetitionPenalty, choices },
  };
}
