import { chatOf } from "../chat.ts";
import type { DomainRules } from "../domains/domain.ts";
import type { LearnerRecord } from "../records.ts";
import type { Question } from "./question.ts";

/** What a tuned model is asked: the chat that it was trained on. `guidance` replaces the record's own, for the controls. */
export function questionFor<Problem>(
  rules: DomainRules<Problem>,
  record: LearnerRecord<Problem>,
  profile: string,
  guidance?: string,
): Question {
  return { messages: chatOf(rules, record, profile, guidance), ...rules.decoding(record) };
}
