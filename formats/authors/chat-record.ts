/** From a row of the authors' files to one of our records. */
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { DOMAINS, type Domain, type GuidedRecord, type LearnerRecord } from "../../core/records.ts";
import { carriedDomain } from "./carried-record.ts";
import { FEN_ANCHOR, understandChess } from "./chess-turns.ts";
import type { Conversation, Understood } from "./conversation.ts";
import { LEARNER_ANCHOR, understandEssay } from "./l2-turns.ts";
import { MATH_ANCHOR, understandMath } from "./math-turns.ts";

const READERS: Record<Domain, { anchor: RegExp; understand(conversation: Conversation): Understood<unknown> }> = {
  chess: { anchor: FEN_ANCHOR, understand: understandChess },
  l2: { anchor: LEARNER_ANCHOR, understand: understandEssay },
  math: { anchor: MATH_ANCHOR, understand: understandMath },
};

/** The later revision's training rows do not name their mode. */
const UNLABELLED_MODE = "unlabelled";

export function recordOf(domain: Domain, id: string, conversation: Conversation): LearnerRecord<unknown> {
  const { problem, answer, revision } = READERS[domain].understand(conversation);
  const { prompt } = conversation;
  if (!revision || !conversation.revision) return { kind: "single", id, problem, prompt, answer };
  const { guidance, correction } = revision;
  const { tutorTurn } = conversation.revision;
  const mode = conversation.revision.mode ?? revision.mode ?? UNLABELLED_MODE;
  const turns = { prompt, wrongAnswer: answer, guidance, tutorTurn, correction };
  const record: GuidedRecord<unknown> = { kind: "guided", id, problem, ...turns, mode, statesAnswer: true };
  // The authors' error remediation states the answer by design.
  if (mode !== "error_remediation") record.statesAnswer = DOMAIN_RULES[domain].statesAnswer(record, guidance);
  return record;
}

/** Told from a file's first rows, and failing that from the name of its data folder. */
export function domainOf(rows: Record<string, unknown>[], root: string): Domain | undefined {
  let isChat = false;
  for (const fields of rows) {
    if (!Array.isArray(fields.messages)) continue;
    isChat = true;
    const prompt = String(fields.messages.find((message) => message?.role === "user")?.content);
    const domain = carriedDomain(fields) ?? DOMAINS.find((each) => READERS[each].anchor.test(prompt));
    if (domain) return domain;
  }
  return DOMAINS.find((domain) => isChat && root.endsWith(`/${domain}/`));
}
