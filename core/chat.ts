import type { DomainRules } from "./domains/domain.ts";
import type { LearnerRecord } from "./records.ts";

export interface ChatMessage {
  role: "user" | "assistant";
  content: string;
}

/** A record as a conversation, up to the answer that is wanted. `guidance` replaces the record's own, for the controls. */
export function chatOf<Problem>(
  rules: DomainRules<Problem>,
  record: LearnerRecord<Problem>,
  profile: string,
  guidance?: string,
): ChatMessage[] {
  const question: ChatMessage = { role: "user", content: record.prompt ?? rules.question(record.problem, profile) };
  if (record.kind === "single") return [question];
  const tutorTurn = guidance === undefined ? record.tutorTurn : undefined;
  return [
    question,
    { role: "assistant", content: record.wrongAnswer },
    { role: "user", content: tutorTurn ?? rules.tutorTurn(record, guidance ?? record.guidance) },
  ];
}

/** What a model says once it has thought. Thinking that was cut off holds candidates, and no answer. */
export function withoutThinking(reply: string): string {
  return (reply.split("</think>").at(-1) ?? "").split("<think>")[0].trim();
}
